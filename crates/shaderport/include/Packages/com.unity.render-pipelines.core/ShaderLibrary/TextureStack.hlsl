// Every exported graph includes this file. URP has no virtual texturing, which is all that it is for.
#ifndef TEXTURESTACK_include
#define TEXTURESTACK_include

#include "Texture.hlsl"

#endif

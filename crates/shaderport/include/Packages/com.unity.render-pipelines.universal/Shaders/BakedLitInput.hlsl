// The properties of URP's Baked Lit material.
#ifndef UNIVERSAL_BAKEDLIT_INPUT_INCLUDED
#define UNIVERSAL_BAKEDLIT_INPUT_INCLUDED

#include "UnlitInput.hlsl"

float _Metallic, _Glossiness;

#endif

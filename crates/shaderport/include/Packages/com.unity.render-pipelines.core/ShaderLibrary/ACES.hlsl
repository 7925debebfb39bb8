// ACES, with Hill's fit of the tone curve.
#ifndef __ACES__
#define __ACES__

#include "Common.hlsl"

#define SHADERPORT_ACES_CURVE(x) ((x * x + 0.0245786 * x - 0.000090537) / (0.983729 * x * x + 0.432951 * x + 0.238081))
#include "Internal/Packages/Aces.hlsl"

#endif

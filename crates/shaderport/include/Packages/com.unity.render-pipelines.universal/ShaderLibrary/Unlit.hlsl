// The unlit counterpart of UniversalFragmentPBR.
#ifndef UNLIT_INCLUDED
#define UNLIT_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"

float4 UniversalFragmentUnlit(InputData input, SurfaceData surface)
{
    return float4(surface.emission + surface.albedo, surface.alpha);
}

float4 UniversalFragmentUnlit(InputData input, float3 color, float alpha) { return float4(color, alpha); }

#endif

// Light probes: three bands of spherical harmonics in seven vectors.
#ifndef UNITY_SPHERICAL_HARMONICS_INCLUDED
#define UNITY_SPHERICAL_HARMONICS_INCLUDED

#include "Color.hlsl"

float3 SHEvalLinearL1(float3 normal, float3 red, float3 green, float3 blue)
{
    return UNITY_DOT_EACH(red, green, blue, normal);
}

float3 SHEvalLinearL0L1(float3 normal, float4 red, float4 green, float4 blue)
{
    return UNITY_DOT_EACH(red, green, blue, float4(normal, 1.0));
}

float3 SHEvalLinearL2(float3 normal, float4 red, float4 green, float4 blue, float4 last)
{
    return UNITY_SH_QUADRATIC(normal, red, green, blue, last);
}

float3 SampleSH9(float4 probe[7], float3 normal)
{
    float3 light = SHEvalLinearL0L1(normal, probe[0], probe[1], probe[2])
        + SHEvalLinearL2(normal, probe[3], probe[4], probe[5], probe[6]);
#ifdef UNITY_COLORSPACE_GAMMA
    return LinearToSRGB(light);
#else
    return light;
#endif
}

#endif

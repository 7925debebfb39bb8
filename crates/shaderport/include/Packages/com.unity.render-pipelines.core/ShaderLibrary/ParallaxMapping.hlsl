// Shifts UVs by a height map, so that a flat surface seems to have depth.
#ifndef UNIVERSAL_PARALLAX_MAPPING_INCLUDED
#define UNIVERSAL_PARALLAX_MAPPING_INCLUDED

#include "Internal/Formulas.cginc"

// Interpolation shortens the whole frame alike, so the normal's length restores it.
float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 toCamera)
{
    float3 bitangent = (tangent.w > 0.0 ? 1.0 : -1.0) * cross(normal, tangent.xyz);
    return UNITY_DOT_EACH(tangent.xyz, bitangent, normal, toCamera) / length(normal);
}

float2 ParallaxOffset1Step(float height, float scale, float3 toCameraTS)
{
    float3 view = normalize(toCameraTS);
    return UNITY_PARALLAX_SHIFT(height, scale, view);
}

float2 ParallaxMappingChannel(Texture2D heights, SamplerState state, float3 toCameraTS, float scale, float2 uv,
    int channel)
{
    return ParallaxOffset1Step(heights.Sample(state, uv)[channel], scale, toCameraTS);
}

float2 ParallaxMapping(Texture2D heights, SamplerState state, float3 toCameraTS, float scale, float2 uv)
{
    return ParallaxOffset1Step(heights.Sample(state, uv).g, scale, toCameraTS);
}

#endif

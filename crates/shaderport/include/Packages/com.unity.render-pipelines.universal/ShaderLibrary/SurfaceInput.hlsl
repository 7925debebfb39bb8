// The base, normal and emission maps that URP's materials have in common.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize, _BaseMap_MipInfo;

float4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState state) { return map.Sample(state, uv); }

// The map's alpha is left out where it holds smoothness.
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
float Alpha(float mapAlpha, float4 tint, float cutoff) { return AlphaDiscard(tint.a, cutoff); }
#else
float Alpha(float mapAlpha, float4 tint, float cutoff) { return AlphaDiscard(mapAlpha * tint.a, cutoff); }
#endif

#ifdef _NORMALMAP
float3 SampleNormal(float2 uv, Texture2D map, SamplerState state, float scale = 1.0)
{
    return UnpackNormalScale(map.Sample(state, uv), scale);
}
#else
float3 SampleNormal(float2 uv, Texture2D map, SamplerState state, float scale = 1.0) { return float3(0, 0, 1); }
#endif

#ifdef _EMISSION
float3 SampleEmission(float2 uv, float3 tint, Texture2D map, SamplerState state)
{
    return tint * map.Sample(state, uv).rgb;
}
#else
float3 SampleEmission(float2 uv, float3 tint, Texture2D map, SamplerState state) { return 0.0; }
#endif

#endif

// Reading shadow maps and baked occlusion. 1 is lit and 0 is shadowed.
#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#if defined(SHADOWS_SCREEN) || defined(SHADOWS_DEPTH) || defined(SHADOWS_CUBE)
#define UNITY_HAS_REALTIME_SHADOWS
#endif
#if defined(SHADOWS_SCREEN) && defined(LIGHTMAP_ON)
#define HANDLE_SHADOWS_BLENDING_IN_GI 1
#endif

// A spot light's map. A shader that declares a map itself says so with the two SHADOWMAPSAMPLER macros.
#if defined(SHADOWS_DEPTH) && defined(SPOT)
#ifndef SHADOWMAPSAMPLER_DEFINED
#define SHADOWMAPSAMPLER_DEFINED
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
#endif
#ifdef SHADOWS_SOFT
#define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
float4 _ShadowMapTexture_TexelSize, _ShadowOffsets[4];
#endif
#endif

#include "Internal/ShadowFilters.cginc"

#if defined(SHADOWS_DEPTH) && defined(SPOT)
fixed UnitySampleShadowmap(float4 shadowCoord)
{
    float3 coord = shadowCoord.xyz / shadowCoord.w;
#ifdef SHADOWS_SOFT
    float lit = UnitySampleShadowmap_PCF3x3(float4(coord, 1.0), UnityGetReceiverPlaneDepthBias(coord, 1.0));
#else
    float lit = UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord);
#endif
    return lerp(_LightShadowData.x, 1.0, lit);
}
#endif

#ifdef SHADOWS_CUBE
UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

float UnityCubeShadowTap(float3 direction, float depth)
{
    return _ShadowMapTexture.SampleCmpLevelZero(sampler_ShadowMapTexture, direction, depth);
}

half UnitySampleShadowmap(float3 fromLight)
{
    // The depth that the cube's face would store for this point, after the light's two biases.
    float3 reach = abs(fromLight);
    float along = max(max(max(reach.x, reach.y), reach.z) - _LightProjectionParams.z, 0.00001);
    float depth = 1.0 + _LightProjectionParams.x - _LightProjectionParams.y / (along * _LightProjectionParams.w);
#ifdef SHADOWS_SOFT
    float2 spread = float2(1.0, -1.0) / 128.0;
    float lit = 0.25 * (
        UnityCubeShadowTap(fromLight + spread.xxx, depth) + UnityCubeShadowTap(fromLight + spread.yyx, depth)
        + UnityCubeShadowTap(fromLight + spread.yxy, depth) + UnityCubeShadowTap(fromLight + spread.xyy, depth));
#else
    float lit = UnityCubeShadowTap(fromLight, depth);
#endif
    return lerp(_LightShadowData.x, 1.0, lit);
}
#endif

// Baked occlusion for four lights, one in each component.
fixed4 UnityGetRawBakedOcclusions(float2 lightmapUV, float3 worldPos)
{
#if !defined(SHADOWS_SHADOWMASK)
    return 1.0;
#elif defined(LIGHTMAP_ON)
    return UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV);
#elif UNITY_LIGHT_PROBE_PROXY_VOLUME
    return unity_ProbeVolumeParams.x == 1.0 ? LPPV_SampleProbeOcclusion(worldPos) : unity_ProbesOcclusion;
#else
    return unity_ProbesOcclusion;
#endif
}

// Baked occlusion for the light of this pass.
fixed UnitySampleBakedOcclusion(float2 lightmapUV, float3 worldPos)
{
#if UNITY_LIGHT_PROBE_PROXY_VOLUME && !defined(LIGHTMAP_ON)
    if (unity_ProbeVolumeParams.x == 1.0)
        return saturate(dot(LPPV_SampleProbeOcclusion(worldPos), unity_OcclusionMaskSelector));
#endif
#ifdef SHADOWS_SHADOWMASK
    return saturate(dot(UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV), unity_OcclusionMaskSelector));
#else
    return 1.0;
#endif
}

half UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade)
{
#if !defined(UNITY_HAS_REALTIME_SHADOWS)
#if defined(LIGHTMAP_ON) && defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)
    return 0.0; // the lightmap already holds this light
#else
    return baked;
#endif
#elif SHADER_TARGET <= 20 || UNITY_STANDARD_SIMPLE
#if defined(LIGHTMAP_SHADOW_MIXING) || defined(SHADOWS_SHADOWMASK)
    return min(realtime, baked);
#else
    return realtime;
#endif
#elif defined(LIGHTMAP_SHADOW_MIXING)
    return min(saturate(realtime + fade), baked);
#else
    return lerp(realtime, baked, fade);
#endif
}

// Real-time shadows end at a depth from the camera, or on a sphere.
float UnityComputeShadowFadeDistance(float3 worldPos, float eyeDepth)
{
    return lerp(eyeDepth, distance(worldPos, unity_ShadowFadeCenterAndType.xyz), unity_ShadowFadeCenterAndType.w);
}

half UnityComputeShadowFade(float fadeDistance)
{
    return saturate(fadeDistance * _LightShadowData.z + _LightShadowData.w);
}

float UnityShadowFadeAt(float3 worldPos)
{
    float eyeDepth = dot(_WorldSpaceCameraPos - worldPos, unity_MatrixV[2].xyz);
    return UnityComputeShadowFade(UnityComputeShadowFadeDistance(worldPos, eyeDepth));
}

#endif

// Gathers the light at a point: this pass's light, light probes, lightmaps and reflection probes.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

// Deferred shading adds reflections in a pass of their own.
#if defined(UNITY_PASS_DEFERRED) && UNITY_ENABLE_REFLECTION_BUFFERS
#define UNITY_REFLECTIONS_COME_LATER
#endif

void ResetUnityLight(out UnityLight light)
{
    light = (UnityLight)0;
    light.dir = float3(0.0, 1.0, 0.0);
}

void ResetUnityGI(out UnityGI gi)
{
    gi.indirect = (UnityIndirect)0;
    ResetUnityLight(gi.light);
}

// Splits a lightmap's colour into a light from its dominant direction and, as the result, the rest.
half3 DecodeDirectionalSpecularLightmap(
    half3 color, half4 directionTexel, half3 worldNormal, bool isRealtime, fixed4 normalTexel, out UnityLight light)
{
    float3 dominant = directionTexel.xyz * 2.0 - 1.0;
    float focus = max(length(dominant), 0.001);
    light.dir = dominant / focus;
#ifdef DYNAMICLIGHTMAP_ON
    if (isRealtime)
        color /= max(dot(normalTexel.xyz * 2.0 - 1.0, light.dir), 0.125);
#endif
    light.color = color * focus;
    light.ndotl = 0.0;
    return color * (1.0 - focus) * saturate(dot(worldNormal, light.dir));
}

// Casts a real-time shadow on a lightmap that already holds the main light.
half3 SubtractMainLightWithRealtimeAttenuationFromLightmap(half3 baked, half lit, half4 texel, half3 worldNormal)
{
    float3 blocked = _LightColor0.rgb * LambertTerm(worldNormal, _WorldSpaceLightPos0.xyz) * (1.0 - lit);
    float3 shadowed = max(baked - blocked, unity_ShadowColor.rgb);
    return min(baked, lerp(shadowed, baked, _LightShadowData.x));
}

#ifdef DIRLIGHTMAP_COMBINED
#define UNITY_DIRECT_LIGHTMAP(color, directions, owner, uv, normal) \
    DecodeDirectionalLightmap(color, UNITY_SAMPLE_TEX2D_SAMPLER(directions, owner, uv), normal)
#else
#define UNITY_DIRECT_LIGHTMAP(color, directions, owner, uv, normal) color
#endif

// Everything but reflections.
UnityGI UnityGI_Base(UnityGIInput data, half occlusion, half3 worldNormal)
{
#ifdef HANDLE_SHADOWS_BLENDING_IN_GI
    data.atten = UnityMixRealtimeAndBakedShadows(
        data.atten, UnitySampleBakedOcclusion(data.lightmapUV.xy, data.worldPos), UnityShadowFadeAt(data.worldPos));
#endif
    UnityLight light = { data.light.color * data.atten, data.light.dir, data.light.ndotl };

#if UNITY_SHOULD_SAMPLE_SH
    float3 diffuse = ShadeSHPerPixel(worldNormal, data.ambient, data.worldPos);
#else
    float3 diffuse = 0.0;
#endif

#ifdef LIGHTMAP_ON
    float4 baked = UNITY_SAMPLE_TEX2D(unity_Lightmap, data.lightmapUV.xy);
    diffuse += UNITY_DIRECT_LIGHTMAP(
        DecodeLightmap(baked), unity_LightmapInd, unity_Lightmap, data.lightmapUV.xy, worldNormal);
#if defined(SHADOWS_SCREEN) && defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)
    diffuse = SubtractMainLightWithRealtimeAttenuationFromLightmap(diffuse, data.atten, baked, worldNormal);
    ResetUnityLight(light);
#endif
#endif

#ifdef DYNAMICLIGHTMAP_ON
    float4 realtime = UNITY_SAMPLE_TEX2D(unity_DynamicLightmap, data.lightmapUV.zw);
    diffuse += UNITY_DIRECT_LIGHTMAP(
        DecodeRealtimeLightmap(realtime), unity_DynamicDirectionality, unity_DynamicLightmap, data.lightmapUV.zw, worldNormal);
#endif

    UnityIndirect indirect = { diffuse * occlusion, float3(0.0, 0.0, 0.0) };
    UnityGI gi = { light, indirect };
    return gi;
}

#ifdef UNITY_SPECCUBE_BOX_PROJECTION
#define UNITY_PROBE_DIRECTION(n) BoxProjectedCubemapDirection( \
    lookup.reflUVW, data.worldPos, data.probePosition[n], data.boxMin[n], data.boxMax[n])
#else
#define UNITY_PROBE_DIRECTION(n) lookup.reflUVW
#endif

half3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, Unity_GlossyEnvironmentData lookup)
{
#ifdef _GLOSSYREFLECTIONS_OFF
    return unity_IndirectSpecColor.rgb * occlusion;
#else
    Unity_GlossyEnvironmentData first = { lookup.roughness, UNITY_PROBE_DIRECTION(0) };
    float3 color = Unity_GlossyEnvironment(unity_SpecCube0, samplerunity_SpecCube0, data.probeHDR[0], first);
#ifdef UNITY_SPECCUBE_BLENDING
    float firstShare = data.boxMin[0].w;
    if (firstShare < 0.99999)
    {
        Unity_GlossyEnvironmentData second = { lookup.roughness, UNITY_PROBE_DIRECTION(1) };
        float3 other = Unity_GlossyEnvironment(unity_SpecCube1, samplerunity_SpecCube0, data.probeHDR[1], second);
        color = lerp(other, color, firstShare);
    }
#endif
    return color * occlusion;
#endif
}

half3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, half3 worldNormal, Unity_GlossyEnvironmentData lookup)
{
    return UnityGI_IndirectSpecular(data, occlusion, lookup);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 worldNormal)
{
    return UnityGI_Base(data, occlusion, worldNormal);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 worldNormal, Unity_GlossyEnvironmentData lookup)
{
    UnityGI gi = UnityGI_Base(data, occlusion, worldNormal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, lookup);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 worldNormal, bool reflects)
{
    UnityGI gi = UnityGI_Base(data, occlusion, worldNormal);
    if (reflects)
    {
        Unity_GlossyEnvironmentData lookup = { 1.0 - smoothness, reflect(-data.worldViewDir, worldNormal) };
        gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, lookup);
    }
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 worldNormal)
{
#ifdef UNITY_REFLECTIONS_COME_LATER
    return UnityGI_Base(data, occlusion, worldNormal);
#else
    Unity_GlossyEnvironmentData lookup = { 1.0 - smoothness, reflect(-data.worldViewDir, worldNormal) };
    return UnityGlobalIllumination(data, occlusion, worldNormal, lookup);
#endif
}

#endif

// How much of this pass's light arrives: its falloff, cookie and shadow.
// Macros that fill a varying read the vertex shader's input, which must be called `v`.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "HLSLSupport.cginc"
#include "UnityShadowLibrary.cginc"

#if !(defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(SPOT))
#define DIRECTIONAL 1
#endif

// Real-time shadows, looked up with the varying `_ShadowCoord`

#if defined(SHADOWS_SCREEN) && defined(UNITY_NO_SCREENSPACE_SHADOWS)
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);

fixed unitySampleShadow(float4 shadowCoord)
{
    return lerp(_LightShadowData.x, 1.0, UNITY_SAMPLE_SHADOW(_ShadowMapTexture, shadowCoord));
}

#define UNITY_SHADOW_COORD_AT(to, worldPos) mul(unity_WorldToShadow[0], worldPos)
#define SHADOW_ATTENUATION(from) unitySampleShadow(from._ShadowCoord)
#elif defined(SHADOWS_SCREEN)
sampler2D _ShadowMapTexture;

fixed unitySampleShadow(float4 screenPos)
{
    return tex2Dproj(_ShadowMapTexture, screenPos).r;
}

#define UNITY_SHADOW_COORD_AT(to, worldPos) ComputeScreenPos(to.pos)
#define SHADOW_ATTENUATION(from) unitySampleShadow(from._ShadowCoord)
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
#define UNITY_SHADOW_COORD_AT(to, worldPos) mul(unity_WorldToShadow[0], worldPos)
#define SHADOW_ATTENUATION(from) UnitySampleShadowmap(from._ShadowCoord)
#elif defined(SHADOWS_CUBE)
#define SHADOW_ATTENUATION(from) UnitySampleShadowmap(from._ShadowCoord)
#endif

#if defined(UNITY_SHADOW_COORD_AT)
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(to) to._ShadowCoord = UNITY_SHADOW_COORD_AT(to, mul(unity_ObjectToWorld, v.vertex));
#define TRANSFER_SHADOW_WPOS(to, worldPos) to._ShadowCoord = UNITY_SHADOW_COORD_AT(to, float4(worldPos.xyz, 1.0));
#define READ_SHADOW_COORDS(from) from._ShadowCoord
#elif defined(SHADOWS_CUBE)
#define SHADOW_COORDS(index) float3 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(to) TRANSFER_SHADOW_WPOS(to, mul(unity_ObjectToWorld, v.vertex))
#define TRANSFER_SHADOW_WPOS(to, worldPos) to._ShadowCoord.xyz = worldPos.xyz - _LightPositionRange.xyz;
#define READ_SHADOW_COORDS(from) float4(from._ShadowCoord.xyz, 1.0)
#elif !defined(SHADOWS_DEPTH) // a shadow caster pass is free to define these itself
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(to)
#define TRANSFER_SHADOW_WPOS(to, worldPos)
#define READ_SHADOW_COORDS(from) 0
#define SHADOW_ATTENUATION(from) 1.0
#endif

// Real-time shadows that fade with distance into baked ones

half UnityComputeForwardShadows(float2 lightmapUV, float3 worldPos, float4 screenPos)
{
#if defined(SHADOWS_SCREEN) && defined(UNITY_NO_SCREENSPACE_SHADOWS)
    float realtime = unitySampleShadow(mul(unity_WorldToShadow[0], float4(worldPos, 1.0)));
#elif defined(SHADOWS_SCREEN)
    float realtime = unitySampleShadow(screenPos);
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
    float realtime = UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(worldPos, 1.0)));
#elif defined(SHADOWS_CUBE)
    float realtime = UnitySampleShadowmap(worldPos - _LightPositionRange.xyz);
#else
    float realtime = 1.0;
#endif
    float baked = UnitySampleBakedOcclusion(lightmapUV, worldPos);
    return UnityMixRealtimeAndBakedShadows(realtime, baked, UnityShadowFadeAt(worldPos));
}

#define UNITY_SHADOW_W(w) w
#define UNITY_READ_SHADOW_COORDS(from) 0
#define UNITY_SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define UNITY_SHADOW_MASK_UV(uv) (uv.xy * unity_LightmapST.xy + unity_LightmapST.zw)

#if defined(HANDLE_SHADOWS_BLENDING_IN_GI)
#define UNITY_TRANSFER_SHADOW(to, uv) TRANSFER_SHADOW(to)
#define UNITY_SHADOW_ATTENUATION(from, worldPos) SHADOW_ATTENUATION(from)
#elif defined(SHADOWS_SCREEN) && !defined(UNITY_NO_SCREENSPACE_SHADOWS) && defined(SHADOWS_SHADOWMASK)
#define UNITY_TRANSFER_SHADOW(to, uv) { to._ShadowCoord = float4(UNITY_SHADOW_MASK_UV(uv), ComputeScreenPos(to.pos).xy); }
#define UNITY_SHADOW_ATTENUATION(from, worldPos) \
    UnityComputeForwardShadows(from._ShadowCoord.xy, worldPos, float4(from._ShadowCoord.zw, 0.0, from.pos.w))
#elif defined(SHADOWS_SCREEN) && !defined(UNITY_NO_SCREENSPACE_SHADOWS)
#define UNITY_TRANSFER_SHADOW(to, uv) TRANSFER_SHADOW(to)
#define UNITY_SHADOW_ATTENUATION(from, worldPos) UnityComputeForwardShadows(0.0, worldPos, from._ShadowCoord)
#elif defined(SHADOWS_SHADOWMASK)
#define UNITY_TRANSFER_SHADOW(to, uv) to._ShadowCoord.xy = UNITY_SHADOW_MASK_UV(uv);
#define UNITY_SHADOW_ATTENUATION(from, worldPos) UnityComputeForwardShadows(from._ShadowCoord.xy, worldPos, 0.0)
#else
#define UNITY_TRANSFER_SHADOW(to, uv)
#if defined(UNITY_HAS_REALTIME_SHADOWS) || UNITY_LIGHT_PROBE_PROXY_VOLUME
#define UNITY_SHADOW_ATTENUATION(from, worldPos) UnityComputeForwardShadows(0.0, worldPos, 0.0)
#elif defined(LIGHTMAP_ON) && defined(LIGHTMAP_SHADOW_MIXING) // the lightmap already holds this light
#define UNITY_SHADOW_ATTENUATION(from, worldPos) 0.0
#else
#define UNITY_SHADOW_ATTENUATION(from, worldPos) 1.0
#endif
#endif

// Falloff and cookies, looked up in the light's own space, where its range is 1

#ifdef DIRECTIONAL
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(to)
#define LIGHT_ATTENUATION(from) SHADOW_ATTENUATION(from)
#define UNITY_LIGHT_ATTENUATION(name, from, worldPos) fixed name = UNITY_SHADOW_ATTENUATION(from, worldPos);
#else
#include "Internal/LightFalloff.cginc"
#endif

#define LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) SHADOW_COORDS(shadowIndex)
#define TRANSFER_VERTEX_TO_FRAGMENT(to) COMPUTE_LIGHT_COORDS(to) TRANSFER_SHADOW(to)
#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) UNITY_SHADOW_COORDS(shadowIndex)
#define UNITY_TRANSFER_LIGHTING(to, uv) COMPUTE_LIGHT_COORDS(to) UNITY_TRANSFER_SHADOW(to, uv)

#endif

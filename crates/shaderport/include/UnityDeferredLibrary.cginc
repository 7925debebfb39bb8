// For passes that add one light to a G-buffer. Include UnityCG.cginc first.
#ifndef UNITY_DEFERRED_LIBRARY_INCLUDED
#define UNITY_DEFERRED_LIBRARY_INCLUDED

// Positions rebuilt from depth have no usable derivatives at an object's edge.
#undef UNITY_USE_RECEIVER_PLANE_BIAS
#include "UnityShadowLibrary.cginc"

float4 _LightColor, _LightDir, _LightPos; // _LightPos.w is 1 / range squared
float4 unity_LightmapFade;
float4x4 unity_WorldToLight;
float _LightAsQuad;
sampler2D _CameraDepthTexture, _LightTextureB0;
#ifdef POINT_COOKIE
samplerCUBE _LightTexture0;
#else
sampler2D _LightTexture0;
#endif
#ifdef SHADOWS_SCREEN
sampler2D _ShadowMapTexture;
#endif
#ifdef SHADOWS_SHADOWMASK
sampler2D _CameraGBufferTexture4;
#endif

struct unity_v2f_deferred
{
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// A light that covers the screen is drawn as a quad whose normals are the view rays.
unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 normal : NORMAL)
{
    float4 clipPos = UnityObjectToClipPos(vertex.xyz);
    float3 viewPos = UnityObjectToViewPos(vertex.xyz);
    unity_v2f_deferred o = { clipPos, ComputeScreenPos(clipPos), lerp(float3(-viewPos.xy, viewPos.z), normal, _LightAsQuad) };
    return o;
}

half UnityDeferredSampleShadowMask(float2 uv)
{
#ifdef SHADOWS_SHADOWMASK
    return saturate(dot(unity_OcclusionMaskSelector, tex2D(_CameraGBufferTexture4, uv)));
#else
    return 1.0;
#endif
}

// `position` is relative to a point light, and in the world for the others.
half UnityDeferredSampleRealtimeShadow(half fade, float3 position, float2 uv)
{
#if defined(SHADOWS_SCREEN) && (defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE))
    return tex2D(_ShadowMapTexture, uv).r;
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
    return UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(position, 1.0)));
#elif defined(SHADOWS_CUBE) && (defined(POINT) || defined(POINT_COOKIE))
    return UnitySampleShadowmap(position);
#else
    return 1.0;
#endif
}

half UnityDeferredComputeShadow(float3 position, float fadeDistance, float2 uv)
{
    float fade = UnityComputeShadowFade(fadeDistance);
    return UnityMixRealtimeAndBakedShadows(
        UnityDeferredSampleRealtimeShadow(fade, position, uv), UnityDeferredSampleShadowMask(uv), fade);
}

// Cookies are read with a strong mip bias, for the same reason as above.
float UnityDeferredCookie(float3 worldPos)
{
    float4 coord = mul(unity_WorldToLight, float4(worldPos, 1.0));
#if defined(SPOT)
    return (coord.w < 0.0) * tex2Dbias(_LightTexture0, float4(coord.xy / coord.w, 0.0, -8.0)).a;
#elif defined(DIRECTIONAL_COOKIE)
    return tex2Dbias(_LightTexture0, float4(coord.xy, 0.0, -8.0)).a;
#elif defined(POINT_COOKIE)
    return texCUBEbias(_LightTexture0, float4(coord.xyz, -8.0)).a;
#else
    return 1.0;
#endif
}

void UnityDeferredCalculateLightParams(
    unity_v2f_deferred i, out float3 worldPos, out float2 uv, out half3 lightDir, out float attenuation, out float fadeDistance)
{
    uv = i.uv.xy / i.uv.w;
    float eyeDepth = Linear01Depth(tex2D(_CameraDepthTexture, uv).r) * _ProjectionParams.z;
    worldPos = mul(unity_CameraToWorld, float4(i.ray * (eyeDepth / i.ray.z), 1.0)).xyz;
    fadeDistance = UnityComputeShadowFadeDistance(worldPos, eyeDepth);

#if defined(SPOT) || defined(POINT) || defined(POINT_COOKIE)
    float3 fromLight = worldPos - _LightPos.xyz;
    lightDir = -normalize(fromLight);
    attenuation = tex2D(_LightTextureB0, (dot(fromLight, fromLight) * _LightPos.w).xx).r;
#elif defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    lightDir = -_LightDir.xyz;
    attenuation = 1.0;
#else
    lightDir = 0.0;
    attenuation = 0.0;
#endif

#if defined(POINT) || defined(POINT_COOKIE)
    attenuation *= UnityDeferredCookie(worldPos) * UnityDeferredComputeShadow(fromLight, fadeDistance, uv);
#else
    attenuation *= UnityDeferredCookie(worldPos) * UnityDeferredComputeShadow(worldPos, fadeDistance, uv);
#endif
}

#endif

// What every lighting model receives.
#ifndef UNITY_LIGHTING_COMMON_INCLUDED
#define UNITY_LIGHTING_COMMON_INCLUDED

fixed4 _LightColor0, _SpecColor;

struct UnityLight
{
    half3 color;
    half3 dir;
    half ndotl; // kept for old shaders; nothing here reads it
};

struct UnityIndirect
{
    half3 diffuse;
    half3 specular;
};

struct UnityGI
{
    UnityLight light;
    UnityIndirect indirect;
};

struct UnityGIInput
{
    UnityLight light;
    float3 worldPos;
    half3 worldViewDir;
    half atten;
    half3 ambient;
    float4 lightmapUV; // xy baked, zw real-time

    // The two nearest reflection probes. boxMin[0].w is the first one's share.
    float4 boxMin[2];
    float4 boxMax[2];
    float4 probePosition[2];
    float4 probeHDR[2];
};

#endif

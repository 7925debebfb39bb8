// The layout of deferred shading's first three targets.
#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

struct UnityStandardData
{
    half3 diffuseColor;
    half occlusion;
    half3 specularColor;
    half smoothness;
    float3 normalWorld;
};

void UnityStandardDataToGbuffer(UnityStandardData surface, out half4 diffuse, out half4 specular, out half4 normal)
{
    diffuse = float4(surface.diffuseColor, surface.occlusion);
    specular = float4(surface.specularColor, surface.smoothness);
    normal = float4(0.5 + 0.5 * surface.normalWorld, 1.0);
}

UnityStandardData UnityStandardDataFromGbuffer(half4 diffuse, half4 specular, half4 normal)
{
    UnityStandardData surface = { diffuse.rgb, diffuse.a, specular.rgb, specular.a, normalize(2.0 * normal.xyz - 1.0) };
    return surface;
}

// For layers that are added together. Occlusion is left whole.
void UnityStandardDataApplyWeightToGbuffer(inout half4 diffuse, inout half4 specular, inout half4 normal, half weight)
{
    float4 colorOnly = float4(weight, weight, weight, 1.0);
    diffuse *= colorOnly;
    normal *= colorOnly;
    specular *= weight;
}

#endif

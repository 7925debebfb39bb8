// The Lambert and Blinn-Phong lighting models of surface shaders.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#endif

struct SurfaceOutput
{
    fixed3 Albedo;
    fixed3 Normal;
    fixed3 Emission;
    half Specular; // the highlight's exponent, over 128
    fixed Gloss; // the highlight's strength
    fixed Alpha;
};

// Lambert

fixed4 UnityLambertLight(SurfaceOutput s, UnityLight light)
{
    return float4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0.0), s.Alpha);
}

fixed4 LightingLambert(SurfaceOutput s, UnityGI gi)
{
    float3 direct = gi.light.color * max(dot(s.Normal, gi.light.dir), 0.0);
    return float4(s.Albedo * (direct + gi.indirect.diffuse), s.Alpha);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi)
{
    gi = UnityGI_Base(data, 1.0, s.Normal);
}

half4 LightingLambert_Deferred(SurfaceOutput s, UnityGI gi, out half4 diffuse, out half4 specular, out half4 normal)
{
    UnityStandardData surface = { s.Albedo, 1.0, float3(0.0, 0.0, 0.0), 0.0, s.Normal };
    UnityStandardDataToGbuffer(surface, diffuse, specular, normal);
    return float4(s.Emission + s.Albedo * gi.indirect.diffuse, 1.0);
}

fixed4 LightingLambert_PrePass(SurfaceOutput s, half4 light)
{
    return float4(s.Albedo * light.rgb, s.Alpha);
}

// Blinn-Phong

fixed4 UnityBlinnPhongLight(SurfaceOutput s, half3 viewDir, UnityLight light)
{
    float diffuse = max(dot(s.Normal, light.dir), 0.0);
    float alignment = max(dot(s.Normal, normalize(light.dir + viewDir)), 0.0);
    float highlight = s.Gloss * pow(alignment, 128.0 * s.Specular);
    return float4(light.color * (s.Albedo * diffuse + _SpecColor.rgb * highlight), s.Alpha);
}

fixed4 LightingBlinnPhong(SurfaceOutput s, half3 viewDir, UnityGI gi)
{
    return UnityBlinnPhongLight(s, viewDir, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0.0);
}

void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi)
{
    gi = UnityGI_Base(data, 1.0, s.Normal);
}

half4 LightingBlinnPhong_Deferred(
    SurfaceOutput s, half3 viewDir, UnityGI gi, out half4 diffuse, out half4 specular, out half4 normal)
{
    UnityStandardData surface = { s.Albedo, 1.0, _SpecColor.rgb * s.Gloss * UNITY_INV_PI, s.Specular, s.Normal };
    UnityStandardDataToGbuffer(surface, diffuse, specular, normal);
    return float4(s.Emission + s.Albedo * gi.indirect.diffuse, 1.0);
}

fixed4 LightingBlinnPhong_PrePass(SurfaceOutput s, half4 light)
{
    return float4(light.rgb * (s.Albedo + _SpecColor.rgb * s.Gloss * light.a), s.Alpha);
}

struct UnityTessellationFactors
{
    float edge[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

// Unity 4's lightmaps had three basis directions. Today's have none, so each direction has the same scale.
#define UNITY_DIRBASIS const half3x3 unity_DirBasis = half3x3( \
    0.81649658, 0.0, 0.57735027, -0.4082483, 0.70710678, 0.57735027, -0.4082483, -0.70710678, 0.57735027);

half3 DirLightmapDiffuse(half3x3 basis, fixed4 texel, fixed4 scale, half3 normal, bool hasNormal, out half3 basisScale)
{
    basisScale = 1.0;
    return DecodeLightmap(texel);
}

#endif

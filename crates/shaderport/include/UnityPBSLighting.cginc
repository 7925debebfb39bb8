// The Standard and StandardSpecular lighting models of surface shaders.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityShaderVariables.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#if defined(UNITY_BRDF_PBS) // the shader's own
#elif SHADER_TARGET < 30 || defined(UNITY_PBS_USE_BRDF3)
#define UNITY_BRDF_PBS BRDF3_Unity_PBS
#elif defined(UNITY_PBS_USE_BRDF2)
#define UNITY_BRDF_PBS BRDF2_Unity_PBS
#else
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

// Unity 5 added the extra lights of specular lightmaps through this. Lightmaps no longer have any.
#ifndef UNITY_BRDF_GI
#define UNITY_BRDF_GI BRDF_Unity_Indirect
#endif

half3 BRDF_Unity_Indirect(
    half3 diffuseColor, half3 specularColor, half oneMinusReflectivity, half smoothness,
    half3 normal, half3 viewDir, half occlusion, UnityGI gi)
{
    return 0.0;
}

// Declares `g`, whatever name it is given.
#define UNITY_GLOSSY_ENV_FROM_SURFACE(name, s, data) \
    Unity_GlossyEnvironmentData g = { 1.0 - s.Smoothness, reflect(-data.worldViewDir, s.Normal) };

#ifdef UNITY_REFLECTIONS_COME_LATER
#define UNITY_GI(gi, s, data) gi = UnityGI_Base(data, s.Occlusion, s.Normal);
#else
#define UNITY_GI(gi, s, data) \
    UNITY_GLOSSY_ENV_FROM_SURFACE(g, s, data) gi = UnityGlobalIllumination(data, s.Occlusion, s.Normal, g);
#endif

// What both models do once they have the surface's two colours.
float4 UnityShadeSurface(
    float3 diffuseColor, float3 specularColor, float oneMinusReflectivity, float smoothness, float alpha,
    float3 normal, float3 viewDir, UnityGI gi)
{
#ifdef _ALPHAPREMULTIPLY_ON
    diffuseColor = PreMultiplyAlpha(diffuseColor, alpha, oneMinusReflectivity, alpha);
#endif
    float4 color = UNITY_BRDF_PBS(
        diffuseColor, specularColor, oneMinusReflectivity, smoothness, normalize(normal), viewDir, gi.light, gi.indirect);
    return float4(color.rgb, alpha);
}

// Fills the G-buffer, and gives the light that the surface sends out before any lamp is added.
float4 UnityDeferSurface(
    UnityStandardData surface, float oneMinusReflectivity, float3 emission, float3 viewDir, UnityGI gi,
    out half4 diffuse, out half4 specular, out half4 normal)
{
    UnityStandardDataToGbuffer(surface, diffuse, specular, normal);
    float4 ambient = UNITY_BRDF_PBS(
        surface.diffuseColor, surface.specularColor, oneMinusReflectivity, surface.smoothness,
        surface.normalWorld, viewDir, gi.light, gi.indirect);
    return float4(emission + ambient.rgb, 1.0);
}

// The metallic workflow

struct SurfaceOutputStandard
{
    fixed3 Albedo;
    float3 Normal;
    half3 Emission;
    half Metallic;
    half Smoothness;
    half Occlusion;
    fixed Alpha;
};

half4 LightingStandard(SurfaceOutputStandard s, float3 viewDir, UnityGI gi)
{
    float oneMinusReflectivity = OneMinusReflectivityFromMetallic(s.Metallic);
    float3 specularColor = lerp(unity_ColorSpaceDielectricSpec.rgb, s.Albedo, s.Metallic);
    return UnityShadeSurface(
        s.Albedo * oneMinusReflectivity, specularColor, oneMinusReflectivity, s.Smoothness, s.Alpha, s.Normal, viewDir, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi)
{
    UNITY_GI(gi, s, data)
}

half4 LightingStandard_Deferred(
    SurfaceOutputStandard s, float3 viewDir, UnityGI gi, out half4 diffuse, out half4 specular, out half4 normal)
{
    half oneMinusReflectivity;
    half3 specularColor;
    float3 diffuseColor = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specularColor, oneMinusReflectivity);
    UnityStandardData surface = { diffuseColor, s.Occlusion, specularColor, s.Smoothness, s.Normal };
    return UnityDeferSurface(surface, oneMinusReflectivity, s.Emission, viewDir, gi, diffuse, specular, normal);
}

// The specular workflow

struct SurfaceOutputStandardSpecular
{
    fixed3 Albedo;
    fixed3 Specular;
    float3 Normal;
    half3 Emission;
    half Smoothness;
    half Occlusion;
    fixed Alpha;
};

half4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi)
{
    half oneMinusReflectivity;
    float3 diffuseColor = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    return UnityShadeSurface(diffuseColor, s.Specular, oneMinusReflectivity, s.Smoothness, s.Alpha, s.Normal, viewDir, gi);
}

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi)
{
    UNITY_GI(gi, s, data)
}

half4 LightingStandardSpecular_Deferred(
    SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi, out half4 diffuse, out half4 specular, out half4 normal)
{
    half oneMinusReflectivity;
    float3 diffuseColor = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    UnityStandardData surface = { diffuseColor, s.Occlusion, s.Specular, s.Smoothness, s.Normal };
    return UnityDeferSurface(surface, oneMinusReflectivity, s.Emission, viewDir, gi, diffuse, specular, normal);
}

#endif

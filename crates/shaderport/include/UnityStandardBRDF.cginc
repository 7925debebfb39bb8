// Microfacet reflection: its terms, and the three models that are built from them.
// In names such as nDotL: n is the normal, l points to the light, v to the eye, and h halfway between the two.
// "Roughness" alone is the square of perceptual roughness, which is 1 - smoothness.
#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"

// As in Unity, a `float` argument picks the float2 form of Pow4; a scalar must be `half`.
half Pow4(half x) { return (x * x) * (x * x); }
float2 Pow4(float2 x) { return (x * x) * (x * x); }
half3 Pow4(half3 x) { return (x * x) * (x * x); }
half4 Pow4(half4 x) { return (x * x) * (x * x); }

half Pow5(half x) { return (x * x) * (x * x) * x; }
half2 Pow5(half2 x) { return (x * x) * (x * x) * x; }
half3 Pow5(half3 x) { return (x * x) * (x * x) * x; }
half4 Pow5(half4 x) { return (x * x) * (x * x) * x; }

float3 Unity_SafeNormalize(float3 direction)
{
    return direction * rsqrt(max(dot(direction, direction), 0.001));
}

// Measures of roughness

float SmoothnessToPerceptualRoughness(float smoothness)
{
    return 1.0 - smoothness;
}

float PerceptualRoughnessToRoughness(float perceptualRoughness)
{
    return perceptualRoughness * perceptualRoughness;
}

half RoughnessToPerceptualRoughness(half roughness)
{
    return sqrt(roughness);
}

half SmoothnessToRoughness(half smoothness)
{
    return PerceptualRoughnessToRoughness(1.0 - smoothness);
}

// The Blinn-Phong exponent with the same width of highlight.
half PerceptualRoughnessToSpecPower(half perceptualRoughness)
{
    return max(2.0 / max(Pow4(perceptualRoughness), 0.0001) - 2.0, 0.0001);
}

// Fresnel, after Schlick

half3 FresnelTerm(half3 headOn, half cosine)
{
    return lerp(headOn, 1.0, Pow5(1.0 - cosine));
}

half3 FresnelLerp(half3 headOn, half3 grazing, half cosine)
{
    return lerp(headOn, grazing, Pow5(1.0 - cosine));
}

half3 FresnelLerpFast(half3 headOn, half3 grazing, half cosine)
{
    return lerp(headOn, grazing, Pow4(1.0 - cosine));
}

// Burley's diffuse term, without its division by pi.
half DisneyDiffuse(half nDotV, half nDotL, half lDotH, half perceptualRoughness)
{
    float grazing = 0.5 + 2.0 * perceptualRoughness * lDotH * lDotH;
    return lerp(1.0, grazing, Pow5(1.0 - nDotL)) * lerp(1.0, grazing, Pow5(1.0 - nDotV));
}

// Visibility: the share of microfacets that both the light and the eye can see

half SmithVisibilityTerm(half nDotL, half nDotV, half k)
{
    return 1.0 / (lerp(nDotL, 1.0, k) * lerp(nDotV, 1.0, k) + 0.00001);
}

half SmithBeckmannVisibilityTerm(half nDotL, half nDotV, half roughness)
{
    return 0.25 * SmithVisibilityTerm(nDotL, nDotV, roughness * 0.7978845608);
}

float SmithJointGGXVisibilityTerm(float nDotL, float nDotV, float roughness)
{
    return 0.5 / (nDotL * lerp(nDotV, 1.0, roughness) + nDotV * lerp(nDotL, 1.0, roughness) + 0.00001);
}

// Distribution: the density of microfacets that face along h

float GGXTerm(float nDotH, float roughness)
{
    float squared = roughness * roughness;
    float spread = 1.0 + nDotH * (nDotH * squared - nDotH);
    return squared * UNITY_INV_PI / (spread * spread + 0.0000001);
}

half NDFBlinnPhongNormalizedTerm(half nDotH, half exponent)
{
    return pow(nDotH, exponent) * (exponent + 2.0) * UNITY_INV_TWO_PI;
}

// The model of desktops: Burley diffuse and Cook-Torrance specular. Both are scaled by pi,
// so that a white light on a white surface gives white.
half4 BRDF1_Unity_PBS(
    half3 diffuseColor, half3 specularColor, half oneMinusReflectivity, half smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float3 halfway = Unity_SafeNormalize(light.dir + viewDir);
    float nDotV = abs(dot(normal, viewDir));
    float nDotL = saturate(dot(normal, light.dir));
    float lDotH = saturate(dot(light.dir, halfway));
    float perceptualRoughness = 1.0 - smoothness;
#if UNITY_BRDF_GGX
    float roughness = max(perceptualRoughness * perceptualRoughness, 0.002);
#else
    float roughness = perceptualRoughness * perceptualRoughness;
#endif

    float3 direct = diffuseColor * DisneyDiffuse(nDotV, nDotL, lDotH, perceptualRoughness);
#ifndef _SPECULARHIGHLIGHTS_OFF
    float nDotH = saturate(dot(normal, halfway));
#if UNITY_BRDF_GGX
    float lobe = UNITY_PI * SmithJointGGXVisibilityTerm(nDotL, nDotV, roughness) * GGXTerm(nDotH, roughness);
#else
    float lobe = UNITY_PI * SmithBeckmannVisibilityTerm(nDotL, nDotV, roughness)
        * NDFBlinnPhongNormalizedTerm(nDotH, PerceptualRoughnessToSpecPower(perceptualRoughness));
#endif
    // A black specular colour means no highlight at all, not even at grazing angles.
    if (any(specularColor))
#ifdef UNITY_COLORSPACE_GAMMA
        direct += FresnelTerm(specularColor, lDotH) * sqrt(max(lobe, 0.0001));
#else
        direct += FresnelTerm(specularColor, lDotH) * max(lobe, 0.0);
#endif
#endif

#ifdef UNITY_COLORSPACE_GAMMA
    float mirrored = 1.0 - 0.28 * roughness * perceptualRoughness;
#else
    float mirrored = 1.0 / (1.0 + roughness * roughness);
#endif
    float grazing = saturate(smoothness + 1.0 - oneMinusReflectivity);
    float3 reflected = indirect.specular * mirrored * FresnelLerp(specularColor, grazing, nDotV);
    return float4(direct * light.color * nDotL + diffuseColor * indirect.diffuse + reflected, 1.0);
}

// The cheaper model: Lambert diffuse, with visibility and Fresnel folded into one fit.
half4 BRDF2_Unity_PBS(
    half3 diffuseColor, half3 specularColor, half oneMinusReflectivity, half smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float3 halfway = Unity_SafeNormalize(light.dir + viewDir);
    float nDotH = saturate(dot(normal, halfway));
    float lDotH = saturate(dot(light.dir, halfway));
    float perceptualRoughness = 1.0 - smoothness;
    float roughness = perceptualRoughness * perceptualRoughness;

#if defined(_SPECULARHIGHLIGHTS_OFF)
    float highlight = 0.0;
#elif UNITY_BRDF_GGX
    float spread = 1.00001 + nDotH * nDotH * (roughness * roughness - 1.0);
#ifdef UNITY_COLORSPACE_GAMMA
    float highlight = roughness / (spread * max(lDotH, 0.32) * (roughness + 1.5));
#else
    float highlight = roughness * roughness / (spread * spread * max(lDotH * lDotH, 0.1) * (4.0 * roughness + 2.0));
#endif
#else
    float exponent = PerceptualRoughnessToSpecPower(perceptualRoughness);
    float highlight = pow(nDotH, exponent) * (exponent + 1.0)
        / (8.0 * lDotH * (smoothness * lDotH * lDotH + roughness) + 0.0001);
#ifdef UNITY_COLORSPACE_GAMMA
    highlight = sqrt(max(highlight, 0.0001));
#endif
#endif

#ifdef UNITY_COLORSPACE_GAMMA
    float mirrored = 1.0 - 0.28 * roughness * perceptualRoughness;
#else
    float mirrored = 1.0 - (0.6 - 0.08 * perceptualRoughness) * roughness * perceptualRoughness;
#endif
    float grazing = saturate(smoothness + 1.0 - oneMinusReflectivity);
    float3 fresnel = FresnelLerpFast(specularColor, grazing, saturate(dot(normal, viewDir)));
    float3 direct = (diffuseColor + specularColor * highlight) * light.color * saturate(dot(normal, light.dir));
    return float4(direct + diffuseColor * indirect.diffuse + indirect.specular * mirrored * fresnel, 1.0);
}

// The model of shader model 2: normalised Blinn-Phong. Unity reads its highlight from a table that
// the engine makes and that stops at 16. Calculating it spares the host that texture.
sampler2D unity_NHxRoughness;

half3 BRDF3_Direct(half3 diffuseColor, half3 specularColor, half rDotLPow4, half smoothness)
{
#ifdef _SPECULARHIGHLIGHTS_OFF
    return diffuseColor;
#else
    // The angle from the mirror direction is twice that from h, which divides the exponent by 4.
    float exponent = PerceptualRoughnessToSpecPower(1.0 - smoothness);
    float highlight = pow(clamp(rDotLPow4, 0.000001, 1.0), exponent / 16.0) * (exponent + 2.0) / 8.0;
    return diffuseColor + specularColor * min(highlight, 16.0);
#endif
}

half3 BRDF3_Indirect(half3 diffuseColor, half3 specularColor, UnityIndirect indirect, half grazing, half fresnel)
{
    return diffuseColor * indirect.diffuse + lerp(specularColor, grazing, fresnel) * indirect.specular;
}

half4 BRDF3_Unity_PBS(
    half3 diffuseColor, half3 specularColor, half oneMinusReflectivity, half smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    half rDotL = dot(reflect(viewDir, normal), light.dir);
    float3 direct = BRDF3_Direct(diffuseColor, specularColor, Pow4(rDotL), smoothness);
    float grazing = saturate(smoothness + 1.0 - oneMinusReflectivity);
    half nDotV = saturate(dot(normal, viewDir));
    float3 ambient = BRDF3_Indirect(diffuseColor, specularColor, indirect, grazing, Pow4(1.0 - nDotV));
    return float4(direct * light.color * saturate(dot(normal, light.dir)) + ambient, 1.0);
}

#include "Internal/OlderTerms.cginc"

#endif

// From a material's inputs to what the physically based models take.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "Internal/BoxProjection.cginc"

half LerpOneTo(half value, half amount)
{
    return lerp(1.0, value, amount);
}

half3 LerpWhiteTo(half3 color, half amount)
{
    return lerp(1.0, color, amount);
}

// Light that is mirrored is not there to be scattered

half SpecularStrength(half3 specularColor)
{
#if SHADER_TARGET >= 30
    return max(specularColor.r, max(specularColor.g, specularColor.b));
#else
    return specularColor.r;
#endif
}

half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specularColor, out half oneMinusReflectivity)
{
    oneMinusReflectivity = 1.0 - SpecularStrength(specularColor);
#if UNITY_CONSERVE_ENERGY && UNITY_CONSERVE_ENERGY_MONOCHROME
    return albedo * oneMinusReflectivity;
#elif UNITY_CONSERVE_ENERGY
    return albedo * (1.0 - specularColor);
#else
    return albedo;
#endif
}

half OneMinusReflectivityFromMetallic(half metallic)
{
    return unity_ColorSpaceDielectricSpec.a * (1.0 - metallic);
}

half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specularColor, out half oneMinusReflectivity)
{
    oneMinusReflectivity = OneMinusReflectivityFromMetallic(metallic);
    specularColor = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    return albedo * oneMinusReflectivity;
}

// Glass keeps its reflections as it turns clear, and hides what is behind it by as much as it reflects.
half3 PreMultiplyAlpha(half3 diffuseColor, half alpha, half oneMinusReflectivity, out half coverage)
{
#if defined(_ALPHAPREMULTIPLY_ON) && SHADER_TARGET >= 30
    coverage = lerp(1.0, alpha, oneMinusReflectivity);
#else
    coverage = alpha;
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    return diffuseColor * alpha;
#else
    return diffuseColor;
#endif
}

// Normal maps. Unity ignores their scale before shader model 3.

#if SHADER_TARGET >= 30
#define UNITY_NORMAL_SCALE(scale) scale
#else
#define UNITY_NORMAL_SCALE(scale) 1.0
#endif

half3 UnpackScaleNormal(half4 texel, half scale)
{
#ifdef UNITY_NO_DXT5nm
    return UnpackNormal(texel) * float3(UNITY_NORMAL_SCALE(scale), UNITY_NORMAL_SCALE(scale), 1.0);
#else
    return UnpackNormalWithScale(texel, UNITY_NORMAL_SCALE(scale));
#endif
}

half3 UnpackScaleNormalRGorAG(half4 texel, half scale)
{
    return UnpackScaleNormal(texel, scale);
}

half3 UnpackScaleNormalDXT5nm(half4 texel, half scale)
{
    return UnityNormalFromXY((texel.ag * 2.0 - 1.0) * UNITY_NORMAL_SCALE(scale));
}

half3 BlendNormals(half3 a, half3 b)
{
    return normalize(float3(a.xy + b.xy, a.z * b.z));
}

half2 ParallaxOffset1Step(half height, half scale, half3 tangentViewDir)
{
    return ParallaxOffset(height, scale, tangentViewDir);
}

// The rows are the tangent, the bitangent and the normal.
half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half handedness)
{
    return float3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// Bumps without tangents, from how position and height change across the screen

half3 CalculateSurfaceGradient(half3 normal, half3 positionDx, half3 positionDy, half heightDx, half heightDy)
{
    float area = dot(normal, cross(positionDx, positionDy));
    return cross(normal, positionDx * heightDy - positionDy * heightDx) / area;
}

half3 PerturbNormal(half3 normal, half3 positionDx, half3 positionDy, half heightDx, half heightDy)
{
    return normalize(normal - CalculateSurfaceGradient(normal, positionDx, positionDy, heightDx, heightDy));
}

half3 CalculateSurfaceNormal(half3 position, half3 normal, half2 slope, half2 uv)
{
    return PerturbNormal(normal, ddx(position), ddy(position), dot(slope, ddx(uv)), dot(slope, ddy(uv)));
}

// Light probes, split between the stages. `ambient` is what has been gathered so far.

#if UNITY_LIGHT_PROBE_PROXY_VOLUME
#define UNITY_PROBE_L0L1(normal, worldPos) (unity_ProbeVolumeParams.x == 1.0 \
    ? SHEvalLinearL0L1_SampleProbeVolume(normal, worldPos) : SHEvalLinearL0L1(normal))
#else
#define UNITY_PROBE_L0L1(normal, worldPos) SHEvalLinearL0L1(normal)
#endif

#if UNITY_SAMPLE_FULL_SH_PER_PIXEL

half3 ShadeSHPerVertex(half3 normal, half3 ambient)
{
    return ambient;
}

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 worldPos)
{
    float4 direction = float4(normal, 1.0);
    return UNITY_FROM_LINEAR(ambient + max(UNITY_PROBE_L0L1(direction, worldPos) + SHEvalLinearL2(direction), 0.0));
}

#elif SHADER_TARGET >= 30 && !UNITY_STANDARD_SIMPLE

// The vertex takes the finest band, and passes it on in linear colour.
half3 ShadeSHPerVertex(half3 normal, half3 ambient)
{
    return UNITY_TO_LINEAR(ambient) + SHEvalLinearL2(float4(normal, 1.0));
}

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 worldPos)
{
    return UNITY_FROM_LINEAR(max(ambient + UNITY_PROBE_L0L1(float4(normal, 1.0), worldPos), 0.0));
}

#else

half3 ShadeSHPerVertex(half3 normal, half3 ambient)
{
    return ambient + max(ShadeSH9(float4(normal, 1.0)), 0.0);
}

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 worldPos)
{
    return ambient;
}

#endif

#endif

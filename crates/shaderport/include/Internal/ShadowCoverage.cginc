// What the shadow casters of the Standard and the particle shaders share.
#ifndef UNITY_INTERNAL_SHADOW_COVERAGE_INCLUDED
#define UNITY_INTERNAL_SHADOW_COVERAGE_INCLUDED

#include "UnityStandardUtils.cginc"

#if defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
#define UNITY_SHADOW_IS_TRANSLUCENT
#endif
#if defined(UNITY_SHADOW_IS_TRANSLUCENT) || defined(_ALPHATEST_ON)
#define UNITY_STANDARD_USE_SHADOW_UVS 1
#define UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT 1
#endif

sampler2D _MainTex, _MetallicGlossMap;
float4 _MainTex_ST;
half _Cutoff, _Metallic;

half MetallicSetup_ShadowGetOneMinusReflectivity(half2 uv)
{
#ifdef _METALLICGLOSSMAP
    return OneMinusReflectivityFromMetallic(tex2D(_MetallicGlossMap, uv).r);
#else
    return OneMinusReflectivityFromMetallic(_Metallic);
#endif
}

// A translucent surface casts a pattern of holes. The mask has 16 slices of 4x4 pixels, from clear to solid.
#if defined(UNITY_SHADOW_IS_TRANSLUCENT) && defined(UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS)
#define UNITY_STANDARD_USE_DITHER_MASK 1
sampler3D _DitherMaskLOD;

void UnityDitherShadow(float2 pixel, float coverage)
{
    clip(tex3D(_DitherMaskLOD, float3(pixel / 4.0, coverage * 15.0 / 16.0)).a - 0.01);
}
#endif

#endif

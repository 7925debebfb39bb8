// The Standard shader's ShadowCaster pass.
#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED

#include "Internal/ShadowCoverage.cginc"

#if defined(UNITY_STANDARD_USE_SHADOW_UVS) && defined(_PARALLAXMAP)
#define UNITY_SHADOW_HAS_PARALLAX
#endif

sampler2D _ParallaxMap, _SpecGlossMap;
half4 _Color, _SpecColor;
half _Parallax;

half RoughnessSetup_ShadowGetOneMinusReflectivity(half2 uv)
{
    return MetallicSetup_ShadowGetOneMinusReflectivity(uv);
}

half SpecularSetup_ShadowGetOneMinusReflectivity(half2 uv)
{
#ifdef _SPECGLOSSMAP
    return 1.0 - SpecularStrength(tex2D(_SpecGlossMap, uv).rgb);
#else
    return 1.0 - SpecularStrength(_SpecColor.rgb);
#endif
}

// The one of the three functions that belongs to the shader's workflow.
#define UNITY_SHADOW_REFLECTIVITY_NAME(workflow) workflow##_ShadowGetOneMinusReflectivity
#define UNITY_SHADOW_REFLECTIVITY_OF(workflow) UNITY_SHADOW_REFLECTIVITY_NAME(workflow)
#define SHADOW_ONEMINUSREFLECTIVITY UNITY_SHADOW_REFLECTIVITY_OF(UNITY_SETUP_BRDF_INPUT)

struct VertexInput
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
#ifdef UNITY_SHADOW_HAS_PARALLAX
    half4 tangent : TANGENT;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#ifdef UNITY_STANDARD_USE_SHADOW_UVS

struct VertexOutputShadowCaster
{
    float2 tex : TEXCOORD1;
#ifdef UNITY_SHADOW_HAS_PARALLAX
    half3 viewDirForParallax : TEXCOORD2;
#endif
};

void vertShadowCaster(VertexInput v, out float4 clipPos : SV_POSITION, out VertexOutputShadowCaster o)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos)
    o.tex = TRANSFORM_TEX(v.uv0, _MainTex);
#ifdef UNITY_SHADOW_HAS_PARALLAX
    TANGENT_SPACE_ROTATION;
    o.viewDirForParallax = mul(rotation, ObjSpaceViewDir(v.vertex));
#endif
}

half4 fragShadowCaster(float4 pixel : SV_POSITION, VertexOutputShadowCaster i) : SV_Target
{
#ifdef UNITY_SHADOW_HAS_PARALLAX
    i.tex += ParallaxOffset(tex2D(_ParallaxMap, i.tex).g, _Parallax, i.viewDirForParallax);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    half coverage = _Color.a;
#else
    half coverage = _Color.a * tex2D(_MainTex, i.tex).a;
#endif
#ifdef _ALPHATEST_ON
    clip(coverage - _Cutoff);
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    PreMultiplyAlpha(0.0, coverage, SHADOW_ONEMINUSREFLECTIVITY(i.tex), coverage);
#endif

#if defined(UNITY_STANDARD_USE_DITHER_MASK) && defined(LOD_FADE_CROSSFADE)
    UnityDitherShadow(pixel.xy, coverage * unity_LODFade.y);
#elif defined(UNITY_STANDARD_USE_DITHER_MASK)
    UnityDitherShadow(pixel.xy, coverage);
#else
#ifdef UNITY_SHADOW_IS_TRANSLUCENT
    clip(coverage - _Cutoff);
#endif
    UNITY_APPLY_DITHER_CROSSFADE(pixel.xy);
#endif
    return 0.0;
}

#else

void vertShadowCaster(VertexInput v, out float4 clipPos : SV_POSITION)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos)
}

half4 fragShadowCaster(float4 pixel : SV_POSITION) : SV_Target
{
    UNITY_APPLY_DITHER_CROSSFADE(pixel.xy);
    return 0.0;
}

#endif

#endif

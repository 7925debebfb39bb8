// The Standard shader's properties, and the functions that read them.
// A float4 of UVs holds the main texture's in xy and the detail textures' in zw.
#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED

#include "UnityCG.cginc"
#include "UnityPBSLighting.cginc"

#if _NORMALMAP || _PARALLAXMAP || DIRLIGHTMAP_COMBINED
#define _TANGENT_TO_WORLD 1
#endif
#if _DETAIL_ADD || _DETAIL_LERP || _DETAIL_MUL || _DETAIL_MULX2
#define _DETAIL 1
#endif

sampler2D _MainTex, _BumpMap, _EmissionMap, _MetallicGlossMap, _OcclusionMap, _ParallaxMap, _SpecGlossMap;
sampler2D _DetailAlbedoMap, _DetailMask, _DetailNormalMap;
float4 _MainTex_ST, _DetailAlbedoMap_ST;
half4 _Color, _EmissionColor;
half _BumpScale, _Cutoff, _DetailNormalMapScale, _Metallic, _OcclusionStrength, _Parallax, _UVSec;
float _Glossiness, _GlossMapScale;

struct VertexInput
{
    float4 vertex : POSITION;
    half3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
#if defined(UNITY_PASS_META) || defined(DYNAMICLIGHTMAP_ON)
    float2 uv2 : TEXCOORD2;
#endif
#ifdef _TANGENT_TO_WORLD
    half4 tangent : TANGENT;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

float4 TexCoords(VertexInput v)
{
    float2 detailUV = _UVSec != 0.0 ? v.uv1 : v.uv0;
    return float4(TRANSFORM_TEX(v.uv0, _MainTex), TRANSFORM_TEX(detailUV, _DetailAlbedoMap));
}

float4 Parallax(float4 uvs, half3 tangentViewDir)
{
#ifdef _PARALLAXMAP
    return uvs + ParallaxOffset(tex2D(_ParallaxMap, uvs.xy).g, _Parallax, tangentViewDir).xyxy;
#else
    return uvs;
#endif
}

half DetailMask(float2 uv)
{
    return tex2D(_DetailMask, uv).a;
}

half3 Albedo(float4 uvs)
{
    float3 base = tex2D(_MainTex, uvs.xy).rgb * _Color.rgb;
#if _DETAIL
    float3 detail = tex2D(_DetailAlbedoMap, uvs.zw).rgb;
#if _DETAIL_MULX2
    float3 detailed = base * detail * unity_ColorSpaceDouble.rgb;
#elif _DETAIL_MUL
    float3 detailed = base * detail;
#elif _DETAIL_ADD
    float3 detailed = base + detail;
#elif _DETAIL_LERP
    float3 detailed = detail;
#else
    float3 detailed = base;
#endif
#if SHADER_TARGET >= 30
    return lerp(base, detailed, DetailMask(uvs.xy));
#else
    return detailed;
#endif
#else
    return base;
#endif
}

// The main texture's alpha is either opacity or smoothness.
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
#define UNITY_SMOOTHNESS_FROM_MAP(texel, uv) tex2D(_MainTex, uv).a * _GlossMapScale
#define UNITY_SMOOTHNESS_WITHOUT_MAP(uv) tex2D(_MainTex, uv).a * _GlossMapScale

half Alpha(float2 uv)
{
    return _Color.a;
}
#else
#define UNITY_SMOOTHNESS_FROM_MAP(texel, uv) texel.a * _GlossMapScale
#define UNITY_SMOOTHNESS_WITHOUT_MAP(uv) _Glossiness

half Alpha(float2 uv)
{
    return _Color.a * tex2D(_MainTex, uv).a;
}
#endif

// The specular colour, then smoothness.
half4 SpecularGloss(float2 uv)
{
#ifdef _SPECGLOSSMAP
    float4 texel = tex2D(_SpecGlossMap, uv);
    return float4(texel.rgb, UNITY_SMOOTHNESS_FROM_MAP(texel, uv));
#else
    return float4(_SpecColor.rgb, UNITY_SMOOTHNESS_WITHOUT_MAP(uv));
#endif
}

// Metalness, then smoothness.
half2 MetallicGloss(float2 uv)
{
#ifdef _METALLICGLOSSMAP
    float4 texel = tex2D(_MetallicGlossMap, uv);
    return float2(texel.r, UNITY_SMOOTHNESS_FROM_MAP(texel, uv));
#else
    return float2(_Metallic, UNITY_SMOOTHNESS_WITHOUT_MAP(uv));
#endif
}

// The same, for materials whose gloss inputs hold roughness.
half2 MetallicRough(float2 uv)
{
#ifdef _SPECGLOSSMAP
    float roughness = tex2D(_SpecGlossMap, uv).r;
#else
    float roughness = _Glossiness;
#endif
    return float2(MetallicGloss(uv).x, 1.0 - roughness);
}

half Occlusion(float2 uv)
{
#if SHADER_TARGET >= 30
    return lerp(1.0, tex2D(_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return tex2D(_OcclusionMap, uv).g;
#endif
}

half3 Emission(float2 uv)
{
#ifdef _EMISSION
    return _EmissionColor.rgb * tex2D(_EmissionMap, uv).rgb;
#else
    return 0.0;
#endif
}

#ifdef _NORMALMAP
half3 NormalInTangentSpace(float4 uvs)
{
    float3 base = UnpackScaleNormal(tex2D(_BumpMap, uvs.xy), _BumpScale);
#if _DETAIL && defined(UNITY_ENABLE_DETAIL_NORMALMAP)
    float3 detail = UnpackScaleNormal(tex2D(_DetailNormalMap, uvs.zw), _DetailNormalMapScale);
#if !_DETAIL_LERP
    detail = BlendNormals(base, detail);
#endif
    return lerp(base, detail, DetailMask(uvs.xy));
#else
    return base;
#endif
}
#endif

#endif

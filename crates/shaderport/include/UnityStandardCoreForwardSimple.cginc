// The Standard shader for weak GPUs: reflection and Fresnel are found for each vertex,
// and a normal map is lit in tangent space. Define UNITY_STANDARD_SIMPLE as 1 first.
#ifndef UNITY_STANDARD_CORE_FORWARD_SIMPLE_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_SIMPLE_INCLUDED

#include "UnityStandardCore.cginc"

#ifndef SPECULAR_HIGHLIGHTS
#define SPECULAR_HIGHLIGHTS (!defined(_SPECULAR_HIGHLIGHTS_OFF))
#endif

half3 BRDF3DirectSimple(half3 diffuseColor, half3 specularColor, half smoothness, half rDotL)
{
#if SPECULAR_HIGHLIGHTS
    return BRDF3_Direct(diffuseColor, specularColor, Pow4(rDotL), smoothness);
#else
    return diffuseColor;
#endif
}

#ifdef _NORMALMAP
void TangentSpaceLightingInput(
    half3 worldNormal, half4 tangent, half3 toLight, half3 fromEye, out half3 tangentToLight, out half3 tangentFromEye)
{
    float3x3 axes = CreateTangentToWorldPerVertex(worldNormal, UnityObjectToWorldDir(tangent.xyz), tangent.w);
    tangentToLight = mul(axes, toLight);
    tangentFromEye = normalize(mul(axes, fromEye));
}
#endif

// Forward base

struct VertexOutputBaseSimple
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    half4 eyeVec : TEXCOORD1;
    half4 ambientOrLightmapUV : TEXCOORD2;
    SHADOW_COORDS(3)
    half4 fogCoord : TEXCOORD4; // yzw: the reflection
    half4 normalWorld : TEXCOORD5; // w: Fresnel
#ifdef _NORMALMAP
    half3 tangentSpaceLightDir : TEXCOORD6;
    half3 tangentSpaceEyeVec : TEXCOORD7;
#endif
};

VertexOutputBaseSimple vertForwardBaseSimple(VertexInput v)
{
    UNITY_STANDARD_VERTEX(VertexOutputBaseSimple);
    float3 normal = UnityObjectToWorldNormal(v.normal);
    half nDotV = saturate(-dot(normal, o.eyeVec.xyz));
    o.normalWorld = float4(normal, Pow4(1.0 - nDotV));
    o.fogCoord.yzw = reflect(o.eyeVec.xyz, normal);
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, normal);
#ifdef _NORMALMAP
    TangentSpaceLightingInput(
        normal, v.tangent, _WorldSpaceLightPos0.xyz, o.eyeVec.xyz, o.tangentSpaceLightDir, o.tangentSpaceEyeVec);
#endif
    TRANSFER_SHADOW(o);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

FragmentCommonData FragmentSetupSimple(VertexOutputBaseSimple i)
{
    FragmentCommonData s = UnityStandardColors(i.tex);
    s.eyeVec = i.eyeVec.xyz;
    s.normalWorld = i.normalWorld.xyz;
    s.reflUVW = i.fogCoord.yzw;
#ifdef _NORMALMAP
    s.tangentSpaceNormal = NormalInTangentSpace(i.tex);
#endif
    return s;
}

UnityLight MainLightSimple(VertexOutputBaseSimple i, FragmentCommonData s)
{
    return MainLight();
}

half PerVertexFresnelTerm(VertexOutputBaseSimple i)
{
    return i.normalWorld.w;
}

half PerVertexGrazingTerm(VertexOutputBaseSimple i, FragmentCommonData s)
{
    return saturate(s.smoothness + 1.0 - s.oneMinusReflectivity);
}

// The two directions whose angle gives the highlight
#ifdef _NORMALMAP
#define REFLECTVEC_FOR_SPECULAR(i, s) reflect(i.tangentSpaceEyeVec, s.tangentSpaceNormal)
half3 LightDirForSpecular(VertexOutputBaseSimple i, UnityLight light) { return i.tangentSpaceLightDir; }
#else
#define REFLECTVEC_FOR_SPECULAR(i, s) s.reflUVW
half3 LightDirForSpecular(VertexOutputBaseSimple i, UnityLight light) { return light.dir; }
#endif

half4 fragForwardBaseSimpleInternal(VertexOutputBaseSimple i)
{
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FragmentCommonData s = FragmentSetupSimple(i);
    float rDotL = dot(REFLECTVEC_FOR_SPECULAR(i, s), LightDirForSpecular(i, MainLight()));
#if defined(_NORMALMAP) && !defined(LIGHTMAP_ON)
    float nDotL = dot(s.tangentSpaceNormal, i.tangentSpaceLightDir);
#else
    float nDotL = dot(s.normalWorld, _WorldSpaceLightPos0.xyz);
#endif

    float lit = UnityMixRealtimeAndBakedShadows(
        SHADOW_ATTENUATION(i), UnitySampleBakedOcclusion(i.ambientOrLightmapUV.xy, 0.0), 0.0);
    UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, lit, MainLight(), true);
    float3 color = BRDF3DirectSimple(s.diffColor, s.specColor, s.smoothness, rDotL) * gi.light.color * saturate(nDotL)
        + BRDF3_Indirect(s.diffColor, s.specColor, gi.indirect, PerVertexGrazingTerm(i, s), PerVertexFresnelTerm(i))
        + Emission(i.tex.xy);
    UNITY_APPLY_FOG(i.fogCoord, color);
    return OutputForward(float4(color, 1.0), s.alpha);
}

half4 fragForwardBaseSimple(VertexOutputBaseSimple i) : SV_Target
{
    return fragForwardBaseSimpleInternal(i);
}

// Forward add

struct VertexOutputForwardAddSimple
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float3 posWorld : TEXCOORD1;
    half4 fogCoord : TEXCOORD2; // yzw: the reflection
    half3 lightDir : TEXCOORD3;
#ifdef _NORMALMAP
    half3 tangentSpaceEyeVec : TEXCOORD4;
#else
    half3 normalWorld : TEXCOORD4;
#endif
    UNITY_LIGHTING_COORDS(5, 6)
};

VertexOutputForwardAddSimple vertForwardAddSimple(VertexInput v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    VertexOutputForwardAddSimple o = (VertexOutputForwardAddSimple)0;
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.tex = TexCoords(v);
    o.posWorld = mul(unity_ObjectToWorld, v.vertex).xyz;
    float3 normal = UnityObjectToWorldNormal(v.normal);
    float3 fromEye = normalize(o.posWorld - _WorldSpaceCameraPos);
#ifdef _NORMALMAP
    TangentSpaceLightingInput(normal, v.tangent, UnityVertexToLight(o.posWorld), fromEye, o.lightDir, o.tangentSpaceEyeVec);
#else
    o.normalWorld = normal;
    o.lightDir = UnityVertexToLight(o.posWorld);
    o.fogCoord.yzw = reflect(fromEye, normal);
#endif
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

half4 fragForwardAddSimpleInternal(VertexOutputForwardAddSimple i)
{
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FragmentCommonData s = UnityStandardColors(i.tex);
#ifdef _NORMALMAP
    float3 normal = NormalInTangentSpace(i.tex);
    float3 reflection = reflect(i.tangentSpaceEyeVec, normal);
#else
    float3 normal = i.normalWorld;
    float3 reflection = i.fogCoord.yzw;
#endif
    UNITY_LIGHT_ATTENUATION(attenuation, i, i.posWorld)
    float3 color = BRDF3DirectSimple(s.diffColor, s.specColor, s.smoothness, dot(reflection, i.lightDir))
        * attenuation * saturate(dot(normal, i.lightDir));
#if SPECULAR_HIGHLIGHTS // without them, Unity leaves out the light's colour too
    color *= _LightColor0.rgb;
#endif
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float3(0.0, 0.0, 0.0));
    return OutputForward(float4(color, 1.0), s.alpha);
}

half4 fragForwardAddSimple(VertexOutputForwardAddSimple i) : SV_Target
{
    return fragForwardAddSimpleInternal(i);
}

#endif

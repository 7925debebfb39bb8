// The Standard shader: the surface and its light here, and the passes that use them under Internal/.
// A `basis` is three varyings: the tangent, bitangent and normal, with one more vector in their w's.
#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED

#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"

// Directions are normalised in one stage only.
#if SHADER_TARGET >= 30 && !UNITY_STANDARD_SIMPLE
half3 NormalizePerVertexNormal(float3 direction) { return direction; }
float3 NormalizePerPixelNormal(float3 direction) { return normalize(direction); }
#else
half3 NormalizePerVertexNormal(float3 direction) { return normalize(direction); }
float3 NormalizePerPixelNormal(float3 direction) { return direction; }
#endif

// Lights

UnityLight MainLight()
{
    UnityLight light = { _LightColor0.rgb, _WorldSpaceLightPos0.xyz, 0.0 };
    return light;
}

UnityLight AdditiveLight(half3 toLight, half attenuation)
{
#ifndef USING_DIRECTIONAL_LIGHT
    toLight = NormalizePerPixelNormal(toLight);
#endif
    UnityLight light = { _LightColor0.rgb * attenuation, toLight, 0.0 };
    return light;
}

UnityLight DummyLight()
{
    UnityLight light;
    ResetUnityLight(light);
    return light;
}

UnityIndirect ZeroIndirect()
{
    return (UnityIndirect)0;
}

// The basis

half3 WorldNormal(half4 basis[3])
{
    return normalize(basis[2].xyz);
}

half3x3 ExtractTangentToWorldPerPixel(half4 basis[3])
{
#if !defined(_TANGENT_TO_WORLD)
    return 0.0;
#elif UNITY_TANGENT_ORTHONORMALIZE
    float3 normal = NormalizePerPixelNormal(basis[2].xyz);
    float3 tangent = normalize(basis[0].xyz - dot(basis[0].xyz, normal) * normal);
    float3 across = cross(normal, tangent);
    return float3x3(tangent, sign(dot(across, basis[1].xyz)) * across, normal);
#else
    return float3x3(basis[0].xyz, basis[1].xyz, basis[2].xyz);
#endif
}

float3 PerPixelWorldNormal(float4 uvs, float4 basis[3])
{
#ifdef _NORMALMAP
    return NormalizePerPixelNormal(mul(NormalInTangentSpace(uvs), ExtractTangentToWorldPerPixel(basis)));
#else
    return normalize(basis[2].xyz);
#endif
}

#define UNITY_BASIS_EXTRA(basis) float3(basis[0].w, basis[1].w, basis[2].w)
#define IN_LIGHTDIR_FWDADD(i) UNITY_BASIS_EXTRA(i.tangentToWorldAndLightDir)

#ifdef _PARALLAXMAP
#define IN_VIEWDIR4PARALLAX(i) NormalizePerPixelNormal(UNITY_BASIS_EXTRA(i.tangentToWorldAndPackedData))
#define IN_VIEWDIR4PARALLAX_FWDADD(i) NormalizePerPixelNormal(i.viewDirForParallax.xyz)
#else
#define IN_VIEWDIR4PARALLAX(i) float3(0.0, 0.0, 0.0)
#define IN_VIEWDIR4PARALLAX_FWDADD(i) float3(0.0, 0.0, 0.0)
#endif

#if !UNITY_REQUIRE_FRAG_WORLDPOS
#define IN_WORLDPOS(i) float3(0.0, 0.0, 0.0)
#define IN_WORLDPOS_FWDADD(i) float3(0.0, 0.0, 0.0)
#elif UNITY_PACK_WORLDPOS_WITH_TANGENT
#define IN_WORLDPOS(i) UNITY_BASIS_EXTRA(i.tangentToWorldAndPackedData)
#define IN_WORLDPOS_FWDADD(i) i.posWorld
#else
#define IN_WORLDPOS(i) i.posWorld
#define IN_WORLDPOS_FWDADD(i) i.posWorld
#endif

// The surface

struct FragmentCommonData
{
    half3 diffColor;
    half3 specColor;
    half oneMinusReflectivity;
    half smoothness;
    float3 normalWorld;
    float3 eyeVec; // from the eye to the surface
    half alpha;
    float3 posWorld;
#if UNITY_STANDARD_SIMPLE
    half3 reflUVW;
    half3 tangentSpaceNormal;
#endif
};

FragmentCommonData UnityMetalSurface(float3 albedo, float2 metalAndSmoothness)
{
    FragmentCommonData s = (FragmentCommonData)0;
    s.diffColor = DiffuseAndSpecularFromMetallic(albedo, metalAndSmoothness.x, s.specColor, s.oneMinusReflectivity);
    s.smoothness = metalAndSmoothness.y;
    return s;
}

// A shader picks one of the three workflows with UNITY_SETUP_BRDF_INPUT.
FragmentCommonData MetallicSetup(float4 uvs)
{
    return UnityMetalSurface(Albedo(uvs), MetallicGloss(uvs.xy));
}

FragmentCommonData RoughnessSetup(float4 uvs)
{
    return UnityMetalSurface(Albedo(uvs), MetallicRough(uvs.xy));
}

FragmentCommonData SpecularSetup(float4 uvs)
{
    float4 specular = SpecularGloss(uvs.xy);
    FragmentCommonData s = (FragmentCommonData)0;
    s.diffColor = EnergyConservationBetweenDiffuseAndSpecular(Albedo(uvs), specular.rgb, s.oneMinusReflectivity);
    s.specColor = specular.rgb;
    s.smoothness = specular.a;
    return s;
}

#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

// The chosen workflow's colours, cut out and premultiplied as the keywords ask.
FragmentCommonData UnityStandardColors(float4 uvs)
{
    float alpha = Alpha(uvs.xy);
#ifdef _ALPHATEST_ON
    clip(alpha - _Cutoff);
#endif
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(uvs);
    s.diffColor = PreMultiplyAlpha(s.diffColor, alpha, s.oneMinusReflectivity, s.alpha);
    return s;
}

FragmentCommonData FragmentSetup(inout float4 uvs, float3 fromEye, half3 tangentViewDir, float4 basis[3], float3 worldPos)
{
#ifdef _PARALLAXMAP
    uvs = Parallax(uvs, tangentViewDir);
#endif
    FragmentCommonData s = UnityStandardColors(uvs);
    s.posWorld = worldPos;
    s.eyeVec = NormalizePerPixelNormal(fromEye);
    s.normalWorld = PerPixelWorldNormal(uvs, basis);
    return s;
}

// These read the fragment shader's input, which must be called `i`.
#define FRAGMENT_SETUP(name) FragmentCommonData name = FragmentSetup( \
    i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
#define FRAGMENT_SETUP_FWDADD(name) FragmentCommonData name = FragmentSetup( \
    i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, IN_WORLDPOS_FWDADD(i));

half4 OutputForward(half4 color, half alpha)
{
#if defined(_ALPHAPREMULTIPLY_ON) || defined(_ALPHABLEND_ON)
    return float4(color.rgb, alpha);
#else
    return float4(color.rgb, 1.0);
#endif
}

// Indirect light. One varying, `baked`, holds the lightmaps' UVs or else the vertex's ambient light.

half4 VertexGIForward(VertexInput v, float3 worldPos, half3 worldNormal)
{
#if defined(LIGHTMAP_ON)
    float4 baked = float4(v.uv1 * unity_LightmapST.xy + unity_LightmapST.zw, 0.0, 0.0);
#elif UNITY_SHOULD_SAMPLE_SH && defined(VERTEXLIGHT_ON) && !defined(UNITY_PASS_DEFERRED)
    float4 baked = float4(ShadeSHPerVertex(worldNormal, UnityLesserLights(worldPos, worldNormal)), 0.0);
#elif UNITY_SHOULD_SAMPLE_SH
    float4 baked = float4(ShadeSHPerVertex(worldNormal, 0.0), 0.0);
#else
    float4 baked = 0.0;
#endif
#ifdef DYNAMICLIGHTMAP_ON
    baked.zw = v.uv2 * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;
#endif
    return baked;
}

UnityGI FragmentGI(FragmentCommonData s, half occlusion, half4 baked, half attenuation, UnityLight light, bool reflects)
{
    UnityGIInput data = (UnityGIInput)0;
    data.light = light;
    data.atten = attenuation;
    data.worldPos = s.posWorld;
    data.worldViewDir = -s.eyeVec;
#if defined(LIGHTMAP_ON) || defined(DYNAMICLIGHTMAP_ON)
    data.lightmapUV = baked;
#else
    data.ambient = baked.rgb;
#endif
    UnityGI gi = UnityGI_Base(data, occlusion, s.normalWorld);
    if (!reflects)
        return gi;

    data.probeHDR[0] = unity_SpecCube0_HDR;
    data.probeHDR[1] = unity_SpecCube1_HDR;
    data.probePosition[0] = unity_SpecCube0_ProbePosition;
    data.probePosition[1] = unity_SpecCube1_ProbePosition;
    data.boxMin[0] = unity_SpecCube0_BoxMin;
    data.boxMin[1] = unity_SpecCube1_BoxMin;
    data.boxMax[0] = unity_SpecCube0_BoxMax;
    data.boxMax[1] = unity_SpecCube1_BoxMax;
#if UNITY_STANDARD_SIMPLE
    Unity_GlossyEnvironmentData lookup = { 1.0 - s.smoothness, s.reflUVW };
#else
    Unity_GlossyEnvironmentData lookup = { 1.0 - s.smoothness, reflect(s.eyeVec, s.normalWorld) };
#endif
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, lookup);
    return gi;
}

UnityGI FragmentGI(FragmentCommonData s, half occlusion, half4 baked, half attenuation, UnityLight light)
{
    return FragmentGI(s, occlusion, baked, attenuation, light, true);
}

// Unity 5.0's form, with the surface in pieces.
UnityGI FragmentGI(
    float3 worldPos, half occlusion, half4 baked, half attenuation, half smoothness, half3 worldNormal, half3 fromEye,
    UnityLight light, bool reflects = true)
{
    FragmentCommonData s = (FragmentCommonData)0;
    s.posWorld = worldPos;
    s.normalWorld = worldNormal;
    s.eyeVec = fromEye;
    s.smoothness = smoothness;
    return FragmentGI(s, occlusion, baked, attenuation, light, reflects);
}

#include "Internal/StandardPasses.cginc"

#endif

// The values that the engine sets. Every CGPROGRAM includes this file.
// A uniform is bound by its name, so no cbuffer is needed. `half` is 32 bits, and only steers overloads.
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"

// Time
float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

// The camera
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_CameraToWorld, unity_WorldToCamera, unity_CameraProjection, unity_CameraInvProjection;
int unity_StereoEyeIndex;

// The object
float4x4 unity_ObjectToWorld, unity_WorldToObject, glstate_matrix_transpose_modelview0;
float4 unity_WorldTransformParams, unity_LODFade, unity_RenderingLayer;

// Products are macros, so that they follow the instance's matrices and cost nothing when unused.
#define unity_MatrixMV mul(unity_MatrixV, unity_ObjectToWorld)
#define unity_MatrixMVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define unity_MatrixTMV transpose(unity_MatrixMV)
#define unity_MatrixITMV transpose(mul(unity_WorldToObject, unity_MatrixInvV))

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV

// Unity no longer has texture matrices: all four are the identity.
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0

// The light of this pass, and its shadow
float4 _LightPositionRange, _LightProjectionParams;
float4 _LightShadowData, unity_LightShadowBias, unity_ShadowFadeCenterAndType;
half4 unity_ShadowColor;
float4 _LightSplitsNear, _LightSplitsFar, unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii;
float4x4 unity_WorldToShadow[4];
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
half4 _WorldSpaceLightPos0;
#else
float4 _WorldSpaceLightPos0;
#endif

// Lights evaluated per vertex
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightPosition[8], unity_SpotDirection[8];
half4 unity_4LightAtten0, unity_LightColor[8], unity_LightAtten[8];
half3 unity_LightColor0, unity_LightColor1, unity_LightColor2, unity_LightColor3;

// Ambient light and fog
half4 glstate_lightmodel_ambient, unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
half4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
half4 unity_FogColor;
float4 unity_FogParams;
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2.0)

// Baked light
Texture2D unity_Lightmap, unity_LightmapInd, unity_ShadowMask;
Texture2D unity_DynamicLightmap, unity_DynamicDirectionality, unity_DynamicNormal;
SamplerState samplerunity_Lightmap, samplerunity_ShadowMask, samplerunity_DynamicLightmap;
float4 unity_LightmapST, unity_DynamicLightmapST;
half4 unity_OcclusionMaskSelector, unity_ProbesOcclusion;

// Reflection probes
TextureCube unity_SpecCube0, unity_SpecCube1;
SamplerState samplerunity_SpecCube0;
float4 unity_SpecCube0_ProbePosition, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax;
float4 unity_SpecCube1_ProbePosition, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax;
half4 unity_SpecCube0_HDR, unity_SpecCube1_HDR, unity_IndirectSpecColor;

// Light probe volumes
Texture3D unity_ProbeVolumeSH;
SamplerState samplerunity_ProbeVolumeSH;
float4 unity_ProbeVolumeParams; // x: in use, y: in object space, z: the width of a texel
float4x4 unity_ProbeVolumeWorldToObject;
float3 unity_ProbeVolumeMin, unity_ProbeVolumeSizeInv;

// Whether the library's own lighting reads them. Shaders test this with #if, so it is always a number.
#if defined(UNITY_LIGHT_PROBE_PROXY_VOLUME) && !defined(UNITY_NO_LPPV)
#undef UNITY_LIGHT_PROBE_PROXY_VOLUME
#define UNITY_LIGHT_PROBE_PROXY_VOLUME 1
#else
#undef UNITY_LIGHT_PROBE_PROXY_VOLUME
#define UNITY_LIGHT_PROBE_PROXY_VOLUME 0
#endif

#endif

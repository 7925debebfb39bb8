// The DepthNormals pass. It writes the mesh's normals, unless SHADERPORT_NORMAL_TS gives a material's.
#ifndef UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED

#include "PassHelpers.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    float3 normal : NORMAL;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
#ifdef SHADERPORT_NORMAL_TS
    float4 tangentWS : TEXCOORD4;
    float3 viewDirWS : TEXCOORD5;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

Varyings DepthNormalsVertex(Attributes mesh)
{
    UNITY_SETUP_INSTANCE_ID(mesh);
    Varyings corner;
    UNITY_TRANSFER_INSTANCE_ID(mesh, corner);
    corner.positionCS = TransformObjectToHClip(mesh.positionOS.xyz);
    corner.uv = TRANSFORM_TEX(mesh.texcoord, _BaseMap);
    corner.normalWS = TransformObjectToWorldNormal(mesh.normal);
#ifdef SHADERPORT_NORMAL_TS
    corner.tangentWS = float4(TransformObjectToWorldDir(mesh.tangentOS.xyz), mesh.tangentOS.w * GetOddNegativeScale());
    corner.viewDirWS = GetWorldSpaceNormalizeViewDir(TransformObjectToWorld(mesh.positionOS.xyz));
#endif
    return corner;
}

float4 DepthNormalsFragment(Varyings pixel SHADERPORT_LAYERS_TARGET) : SV_Target
{
    SHADERPORT_CLIP_BASE_MAP(pixel.uv)
    SHADERPORT_CROSS_FADE(pixel.positionCS)
    SHADERPORT_WRITE_LAYERS
#ifdef SHADERPORT_NORMAL_TS
    #ifdef _PARALLAXMAP
    ApplyPerPixelDisplacement(GetViewDirectionTangentSpace(pixel.tangentWS, pixel.normalWS, pixel.viewDirWS), pixel.uv);
    #endif
    return NormalsTexel(mul(SHADERPORT_NORMAL_TS(pixel.uv), InterpolatedFrame(pixel.normalWS, pixel.tangentWS)));
#else
    return NormalsTexel(pixel.normalWS);
#endif
}

#endif

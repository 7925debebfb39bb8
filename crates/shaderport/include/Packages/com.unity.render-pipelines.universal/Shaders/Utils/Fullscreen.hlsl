// URP 12's full-screen vertex shader, for a quad mesh or for four bare vertices.
#ifndef UNIVERSAL_FULLSCREEN_INCLUDED
#define UNIVERSAL_FULLSCREEN_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

struct Attributes
{
#if _USE_DRAW_PROCEDURAL
    uint vertexID : SV_VertexID;
#else
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

void GetProceduralQuad(uint vertexID, out float4 positionCS, out float2 uv)
{
    float2 corner = GetQuadTexCoord(vertexID);
    positionCS = ComputeClipSpacePosition(corner, UNITY_NEAR_CLIP_VALUE);
    uv = _ScaleBias.xy * corner + _ScaleBias.zw;
}

Varyings FullscreenVert(Attributes mesh)
{
    UNITY_SETUP_INSTANCE_ID(mesh);
#if _USE_DRAW_PROCEDURAL
    Varyings corner;
    GetProceduralQuad(mesh.vertexID, corner.positionCS, corner.uv);
#else
    Varyings corner = { TransformObjectToHClip(mesh.positionOS.xyz), mesh.uv };
#endif
    return corner;
}

Varyings Vert(Attributes mesh) { return FullscreenVert(mesh); }

#endif

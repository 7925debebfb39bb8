// The passes with which the editor outlines and picks particles.
#ifndef UNITY_STANDARD_PARTICLE_EDITOR_INCLUDED
#define UNITY_STANDARD_PARTICLE_EDITOR_INCLUDED

#include "Internal/ParticleFrames.cginc"
#include "UnityStandardUtils.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _SelectionID;
float _ObjectId, _PassValue, _SelectionAlphaCutoff;
half _Cutoff;

struct VertexInput
{
    UNITY_PARTICLE_VERTEX
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct VertexOutput
{
    float2 texcoord : TEXCOORD0;
    UNITY_PARTICLE_NEXT_FRAME(1)
    fixed4 color : TEXCOORD2;
};

void vertEditorPass(VertexInput v, out VertexOutput o, out float4 clipPos : SV_POSITION)
{
    UNITY_SETUP_INSTANCE_ID(v);
    vertTexcoord(v, o)
    o.color = v.color;
    clipPos = UnityObjectToClipPos(v.vertex.xyz);
}

void fragSceneClip(VertexOutput i)
{
#ifdef _ALPHATEST_ON
    clip(i.color.a * UNITY_PARTICLE_TEXEL(_MainTex, i).a - _Cutoff);
#endif
}

half4 fragScenePickingPass(VertexOutput i) : SV_Target
{
    fragSceneClip(i);
    return _SelectionID;
}

half4 fragSceneHighlightPass(VertexOutput i) : SV_Target
{
    fragSceneClip(i);
    return float4(_ObjectId, _PassValue, 1.0, 1.0);
}

#endif

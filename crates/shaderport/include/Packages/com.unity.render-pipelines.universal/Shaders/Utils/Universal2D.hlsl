// What the 2D renderer draws of a 3D material: its tinted base map.
#ifndef UNIVERSAL_FALLBACK_2D_INCLUDED
#define UNIVERSAL_FALLBACK_2D_INCLUDED

struct Attributes
{
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float2 uv : TEXCOORD0;
    float4 vertex : SV_POSITION;
};

Varyings vert(Attributes mesh)
{
    UNITY_SETUP_INSTANCE_ID(mesh);
    Varyings corner = { TRANSFORM_TEX(mesh.uv, _BaseMap), TransformObjectToHClip(mesh.positionOS.xyz) };
    return corner;
}

float4 frag(Varyings pixel) : SV_Target
{
    float4 base = _BaseColor * _BaseMap.Sample(sampler_BaseMap, pixel.uv);
    AlphaDiscard(base.a, _Cutoff);
    return float4(AlphaPremultiply(base.rgb, base.a), base.a);
}

#endif

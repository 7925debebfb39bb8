// Part of UnityCG.cginc: Unity 4's pass that gathers the shadow cascades into a screen texture.

#ifndef SHADOWMAPSAMPLER_DEFINED
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
#endif

#define V2F_SHADOW_COLLECTOR \
    float4 pos : SV_POSITION; \
    float3 _ShadowCoord0 : TEXCOORD0; \
    float3 _ShadowCoord1 : TEXCOORD1; \
    float3 _ShadowCoord2 : TEXCOORD2; \
    float3 _ShadowCoord3 : TEXCOORD3; \
    float4 _WorldPosViewZ : TEXCOORD4

float3 UnityCascadeCoord(int cascade, float4 vertex)
{
    return mul(unity_WorldToShadow[cascade], mul(unity_ObjectToWorld, vertex)).xyz;
}

#define TRANSFER_SHADOW_COLLECTOR(to) \
    to._ShadowCoord0 = UnityCascadeCoord(0, v.vertex); \
    to._ShadowCoord1 = UnityCascadeCoord(1, v.vertex); \
    to._ShadowCoord2 = UnityCascadeCoord(2, v.vertex); \
    to._ShadowCoord3 = UnityCascadeCoord(3, v.vertex); \
    to._WorldPosViewZ = float4(mul(unity_ObjectToWorld, v.vertex).xyz, -UnityObjectToViewPos(v.vertex).z); \
    to.pos = UnityObjectToClipPos(v.vertex);

// `coords` has a row for each cascade. The result holds the shadow in x and the depth in zw.
float4 UnityCollectShadow(float4x3 coords, float3 worldPos, float eyeDepth)
{
#ifdef SHADOWS_SPLIT_SPHERES
    float4 inside = 0.0;
    for (int cascade = 0; cascade < 4; cascade++)
    {
        float3 offset = worldPos - unity_ShadowSplitSpheres[cascade].xyz;
        inside = float4(inside.yzw, dot(offset, offset) < unity_ShadowSplitSqRadii[cascade]);
    }
    float4 weights = saturate(inside - float4(0.0, inside.xyz));
    float fadeDistance = distance(worldPos, unity_ShadowFadeCenterAndType.xyz);
#else
    float4 weights = eyeDepth >= _LightSplitsNear && eyeDepth < _LightSplitsFar;
    float fadeDistance = eyeDepth;
#endif
    float3 coord = mul(weights, coords);
    float lit = lerp(_LightShadowData.x, 1.0, UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord));
    float fade = saturate(fadeDistance * _LightShadowData.z + _LightShadowData.w);
    return float4(saturate(lit + fade), 1.0, EncodeFloatRG(1.0 - eyeDepth * _ProjectionParams.w));
}

#define SHADOW_COLLECTOR_FRAGMENT(from) return UnityCollectShadow( \
    float4x3(from._ShadowCoord0, from._ShadowCoord1, from._ShadowCoord2, from._ShadowCoord3), \
    from._WorldPosViewZ.xyz, from._WorldPosViewZ.w);

// The vertex shaders of the Soft Occlusion trees, lit by four vertex lights.
// A tree's tangent holds baked occlusion: a direction in xyz, and the ambient part in w.
#include "UnityCG.cginc"
#include "TerrainEngine.cginc"

fixed4 _Color;
float _AO, _BaseLight, _HalfOverCutoff, _Occlusion;
float4x4 _CameraToWorld;

// The terrain gives lights of its own when it draws a tree into a billboard.
#ifdef USE_CUSTOM_LIGHT_DIR
float3 _TerrainTreeLightDirections[4];
float4 _TerrainTreeLightColors[4];
#endif

struct v2f
{
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    half4 color : TEXCOORD1;
    UNITY_FOG_COORDS(2)
};

// The colour that arrives from one light, and the direction to it.
float4 UnityTreeLight(int light, float4 vertex, out float3 direction)
{
#ifdef USE_CUSTOM_LIGHT_DIR
    direction = _TerrainTreeLightDirections[light];
    return _TerrainTreeLightColors[light];
#else
    float3 offset = unity_LightPosition[light].xyz - UnityObjectToViewPos(vertex.xyz) * unity_LightPosition[light].w;
    direction = mul((float3x3)_CameraToWorld, normalize(offset) * float3(1.0, 1.0, -1.0));
    return float4(unity_LightColor[light].rgb / (1.0 + dot(offset, offset) * unity_LightAtten[light].z), 0.0);
#endif
}

v2f UnityTreeVertex(appdata_tree v, bool isLeaf)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TerrainAnimateTree(v.vertex, v.color.a);
    float4 total = UNITY_LIGHTMODEL_AMBIENT;
    for (int light = 0; light < 4; light++)
    {
        float3 direction;
        float4 color = UnityTreeLight(light, v.vertex, direction);
        total += color * (isLeaf
            ? _BaseLight + max(dot(v.tangent, float4(direction * _Occlusion, _AO)), 0.0)
            : (_BaseLight + _AO * v.tangent.w) * max(dot(v.normal, direction), 0.0));
    }
    v2f o;
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.uv = v.texcoord;
    o.color = float4(total.rgb, 1.0) * _TreeInstanceColor * _Color;
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

v2f leaves(appdata_tree v)
{
    v2f o = UnityTreeVertex(v, true);
    o.color.a = _HalfOverCutoff / 2.0;
    return o;
}

v2f bark(appdata_tree v)
{
    v2f o = UnityTreeVertex(v, false);
#ifdef WRITE_ALPHA_1
    o.color.a = 1.0;
#endif
    return o;
}

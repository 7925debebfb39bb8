// Part of UnityCG.cginc: the stock vertex layouts and texture coordinates.

struct appdata_base
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_tan
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_full
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    fixed4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_img
{
    float4 vertex : POSITION;
    half2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f_img
{
    float4 pos : SV_POSITION;
    half2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

v2f_img vert_img(appdata_img v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    v2f_img o;
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.uv = v.texcoord;
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    return o;
}

// `uv` has no brackets around it: in Unity, TRANSFORM_TEX(a + b, _Tex) scales only b.
#define TRANSFORM_TEX(uv, name) (uv.xy * name##_ST.xy + name##_ST.zw)
#define TRANSFORM_UV(index) v.texcoord.xy
#define SCALED_NORMAL v.normal

float2 MultiplyUV(float4x4 transform, float2 uv)
{
    return mul(transform, float4(uv, 0.0, 0.0)).xy;
}

float2 ParallaxOffset(half height, half scale, half3 tangentViewDir)
{
    float3 view = normalize(tangentViewDir);
    return UNITY_PARALLAX_SHIFT(height, scale, view);
}

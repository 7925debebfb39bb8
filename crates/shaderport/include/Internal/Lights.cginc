// Part of UnityCG.cginc: the direction of the light, per-vertex lights and light probes.

#define UNITY_SHOULD_SAMPLE_SH (defined(LIGHTPROBE_SH) && !(defined(UNITY_PASS_FORWARDADD) \
    || defined(UNITY_PASS_SHADOWCASTER) || defined(UNITY_PASS_META) || defined(UNITY_PASS_PREPASSBASE)))

// From `position` to a light at `light`. Without a light keyword, w says what kind it is.
#if defined(USING_DIRECTIONAL_LIGHT)
#define USING_LIGHT_MULTI_COMPILE
#define UNITY_TOWARDS_LIGHT(light, position) light.xyz
#elif defined(POINT) || defined(SPOT) || defined(POINT_COOKIE) || defined(POINT_NOATT) \
    || defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_LIGHT_MULTI_COMPILE
#define UNITY_TOWARDS_LIGHT(light, position) light.xyz - position
#else
#define UNITY_TOWARDS_LIGHT(light, position) light.xyz - position * _WorldSpaceLightPos0.w
#endif

// Towards the light; not normalised.
float3 UnityWorldSpaceLightDir(float3 worldPos)
{
    return UNITY_TOWARDS_LIGHT(_WorldSpaceLightPos0, worldPos);
}

float3 WorldSpaceLightDir(float4 vertex)
{
    return UNITY_TOWARDS_LIGHT(_WorldSpaceLightPos0, mul(unity_ObjectToWorld, vertex).xyz);
}

float3 ObjSpaceLightDir(float4 vertex)
{
    return UNITY_TOWARDS_LIGHT(mul(unity_WorldToObject, _WorldSpaceLightPos0), vertex.xyz);
}

// The four lesser point lights of a forward base pass, one in each component.
float3 Shade4PointLights(
    float4 lightsX, float4 lightsY, float4 lightsZ, float3 color0, float3 color1, float3 color2, float3 color3,
    float4 falloff, float3 worldPos, float3 worldNormal)
{
    float4 x = lightsX - worldPos.x;
    float4 y = lightsY - worldPos.y;
    float4 z = lightsZ - worldPos.z;
    float4 distanceSquared = max(x * x + y * y + z * z, 0.000001);
    float4 facing = (x * worldNormal.x + y * worldNormal.y + z * worldNormal.z) * rsqrt(distanceSquared);
    float4 share = max(facing, 0.0) / (1.0 + distanceSquared * falloff);
    return color0 * share.x + color1 * share.y + color2 * share.z + color3 * share.w;
}

float3 UnityLesserLights(float3 worldPos, float3 worldNormal)
{
    return Shade4PointLights(
        unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
        unity_LightColor[0].rgb, unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
        unity_4LightAtten0, worldPos, worldNormal);
}

// Ambient light plus the lights of a Vertex pass, which are given in view space.
float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lightCount, bool withSpots)
{
    float3 viewPos = UnityObjectToViewPos(vertex.xyz);
    float3 viewNormal = normalize(mul(mul(float4(normal, 0.0), unity_WorldToObject), unity_MatrixInvV).xyz);
    float3 total = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int light = 0; light < lightCount; light++)
    {
        float4 shape = unity_LightAtten[light];
        float3 offset = unity_LightPosition[light].xyz - viewPos * unity_LightPosition[light].w;
        float distanceSquared = max(dot(offset, offset), 0.000001);
        float3 direction = offset * rsqrt(distanceSquared);
        float cone = saturate((max(dot(direction, unity_SpotDirection[light].xyz), 0.0) - shape.x) * shape.y);
        float share = max(dot(viewNormal, direction), 0.0) / (1.0 + distanceSquared * shape.z);
        total += unity_LightColor[light].rgb * (withSpots ? share * cone : share);
    }
    return total;
}

float3 ShadeVertexLights(float4 vertex, float3 normal)
{
    return ShadeVertexLightsFull(vertex, normal, 4, false);
}

struct v2f_vertex_lit
{
    float2 uv : TEXCOORD0;
    fixed4 diff : COLOR0;
    fixed4 spec : COLOR1;
};

fixed4 VertexLight(v2f_vertex_lit lit, sampler2D image)
{
    float4 texel = tex2D(image, lit.uv);
    return texel * lit.diff + float4(lit.spec.rgb * texel.a, 0.0);
}

// Light probes are spherical harmonics, always in linear colour. `normal.w` should be 1.
half3 SHEvalLinearL0L1(half4 normal)
{
    return UNITY_DOT_EACH(unity_SHAr, unity_SHAg, unity_SHAb, normal);
}

half3 SHEvalLinearL2(half4 normal)
{
    return UNITY_SH_QUADRATIC(normal, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
}

#ifdef UNITY_COLORSPACE_GAMMA
#define UNITY_FROM_LINEAR(color) LinearToGammaSpace(color)
#define UNITY_TO_LINEAR(color) GammaToLinearSpace(color)
#else
#define UNITY_FROM_LINEAR(color) (color)
#define UNITY_TO_LINEAR(color) (color)
#endif

half3 ShadeSH9(half4 normal)
{
    return UNITY_FROM_LINEAR(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal));
}

half3 ShadeSH12Order(half4 normal)
{
    return UNITY_FROM_LINEAR(SHEvalLinearL0L1(normal));
}

half3 ShadeSH3Order(half4 normal)
{
    return UNITY_FROM_LINEAR(SHEvalLinearL2(normal));
}

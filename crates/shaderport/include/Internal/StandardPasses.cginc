// Part of UnityStandardCore.cginc: its forward base, forward add and deferred passes.

void UnityFillBasis(VertexInput v, float3 extra, out float4 basis[3])
{
    float3 normal = UnityObjectToWorldNormal(v.normal);
#ifdef _TANGENT_TO_WORLD
    float3x3 axes = CreateTangentToWorldPerVertex(normal, UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w);
    basis[0] = float4(axes[0], extra.x);
    basis[1] = float4(axes[1], extra.y);
#else
    basis[0] = float4(0.0, 0.0, 0.0, extra.x);
    basis[1] = float4(0.0, 0.0, 0.0, extra.y);
#endif
    basis[2] = float4(normal, extra.z);
}

#ifdef _PARALLAXMAP
float3 UnityTangentViewDir(VertexInput v)
{
    TANGENT_SPACE_ROTATION;
    return mul(rotation, ObjSpaceViewDir(v.vertex));
}
#endif

// What every pass's vertex shader begins with. It declares `o` and `worldPos`.
#define UNITY_STANDARD_VERTEX(Output) \
    UNITY_SETUP_INSTANCE_ID(v); \
    float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz; \
    Output o = (Output)0; \
    o.pos = UnityObjectToClipPos(v.vertex.xyz); \
    o.tex = TexCoords(v); \
    o.eyeVec.xyz = NormalizePerVertexNormal(worldPos - _WorldSpaceCameraPos)

// In the base and deferred passes the basis carries the world position, unless parallax needs its place.
#ifdef _PARALLAXMAP
#define UNITY_STANDARD_WORLD_POS(index) float3 posWorld : TEXCOORD##index;
#define UNITY_STANDARD_BASIS o.posWorld = worldPos; UnityFillBasis(v, UnityTangentViewDir(v), o.tangentToWorldAndPackedData)
#else
#define UNITY_STANDARD_WORLD_POS(index)
#define UNITY_STANDARD_BASIS UnityFillBasis(v, worldPos, o.tangentToWorldAndPackedData)
#endif

float3 UnityStandardShade(FragmentCommonData s, UnityLight light, UnityIndirect indirect)
{
    return UNITY_BRDF_PBS(
        s.diffColor, s.specColor, s.oneMinusReflectivity, s.smoothness, s.normalWorld, -s.eyeVec, light, indirect).rgb;
}

// Forward base

struct VertexOutputForwardBase
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1; // w: fog
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    UNITY_STANDARD_WORLD_POS(8)
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

VertexOutputForwardBase vertForwardBase(VertexInput v)
{
    UNITY_STANDARD_VERTEX(VertexOutputForwardBase);
    UNITY_STANDARD_BASIS;
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, o.tangentToWorldAndPackedData[2].xyz);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

half4 fragForwardBaseInternal(VertexOutputForwardBase i)
{
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(s)
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, attenuation, MainLight(), true);
    float3 color = UnityStandardShade(s, gi.light, gi.indirect) + Emission(i.tex.xy);
    UNITY_APPLY_FOG(i.eyeVec.w, color);
    return OutputForward(float4(color, 1.0), s.alpha);
}

half4 fragForwardBase(VertexOutputForwardBase i) : SV_Target
{
    return fragForwardBaseInternal(i);
}

// Forward add

struct VertexOutputForwardAdd
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1; // w: fog
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
#ifdef _PARALLAXMAP
    half3 viewDirForParallax : TEXCOORD8;
#endif
};

float3 UnityVertexToLight(float3 worldPos)
{
#ifdef USING_DIRECTIONAL_LIGHT
    return _WorldSpaceLightPos0.xyz;
#else
    return NormalizePerVertexNormal(_WorldSpaceLightPos0.xyz - _WorldSpaceLightPos0.w * worldPos);
#endif
}

VertexOutputForwardAdd vertForwardAdd(VertexInput v)
{
    UNITY_STANDARD_VERTEX(VertexOutputForwardAdd);
    UnityFillBasis(v, UnityVertexToLight(worldPos), o.tangentToWorldAndLightDir);
    o.posWorld = worldPos;
#ifdef _PARALLAXMAP
    o.viewDirForParallax = UnityTangentViewDir(v);
#endif
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

half4 fragForwardAddInternal(VertexOutputForwardAdd i)
{
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP_FWDADD(s)
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    float3 color = UnityStandardShade(s, AdditiveLight(IN_LIGHTDIR_FWDADD(i), attenuation), ZeroIndirect());
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, float3(0.0, 0.0, 0.0));
    return OutputForward(float4(color, 1.0), s.alpha);
}

half4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target
{
    return fragForwardAddInternal(i);
}

// Deferred

struct VertexOutputDeferred
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float3 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_STANDARD_WORLD_POS(6)
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

VertexOutputDeferred vertDeferred(VertexInput v)
{
    UNITY_STANDARD_VERTEX(VertexOutputDeferred);
    UNITY_STANDARD_BASIS;
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, o.tangentToWorldAndPackedData[2].xyz);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    return o;
}

void fragDeferred(
    VertexOutputDeferred i,
    out half4 diffuse : SV_Target0, out half4 specular : SV_Target1, out half4 normal : SV_Target2,
    out half4 light : SV_Target3
#ifdef SHADOWS_SHADOWMASK
    , out half4 shadowMask : SV_Target4
#endif
)
{
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(s)
    UnityStandardData surface = { s.diffColor, Occlusion(i.tex.xy), s.specColor, s.smoothness, s.normalWorld };
    UnityStandardDataToGbuffer(surface, diffuse, specular, normal);

#if UNITY_ENABLE_REFLECTION_BUFFERS
    UnityGI gi = FragmentGI(s, surface.occlusion, i.ambientOrLightmapUV, 1.0, DummyLight(), false);
#else
    UnityGI gi = FragmentGI(s, surface.occlusion, i.ambientOrLightmapUV, 1.0, DummyLight(), true);
#endif
    float3 color = UnityStandardShade(s, gi.light, gi.indirect) + Emission(i.tex.xy);
#ifdef UNITY_HDR_ON
    light = float4(color, 1.0);
#else
    light = float4(exp2(-color), 1.0); // an 8-bit light buffer is logarithmic
#endif

#ifdef SHADOWS_SHADOWMASK
    shadowMask = UnityGetRawBakedOcclusions(i.ambientOrLightmapUV.xy, s.posWorld);
#endif
}

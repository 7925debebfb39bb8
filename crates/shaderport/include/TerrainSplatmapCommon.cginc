// Terrain surface shaders: four layers, mixed by the channels of a control texture.
#ifndef TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED
#define TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED

// The keyword has had two names.
#if defined(_TERRAIN_NORMAL_MAP) && !defined(_NORMALMAP)
#define _NORMALMAP
#endif
#if defined(_NORMALMAP) && !defined(_TERRAIN_NORMAL_MAP)
#define _TERRAIN_NORMAL_MAP
#endif

struct Input
{
    float4 tc; // xy: across the terrain, zw: in its normal map
#ifndef TERRAIN_BASE_PASS
    UNITY_FOG_COORDS(0)
#endif
};

sampler2D _Control, _Splat0, _Splat1, _Splat2, _Splat3;
float4 _Control_ST, _Control_TexelSize, _Splat0_ST, _Splat1_ST, _Splat2_ST, _Splat3_ST;
#ifdef _NORMALMAP
sampler2D _Normal0, _Normal1, _Normal2, _Normal3;
float _NormalScale0, _NormalScale1, _NormalScale2, _NormalScale3;
#endif
#if defined(TERRAIN_BASE_PASS) && defined(UNITY_PASS_META)
float4 _MainTex_ST;
#endif

#ifdef _ALPHATEST_ON
sampler2D _TerrainHolesTexture;

void ClipHoles(float2 uv)
{
    clip(tex2D(_TerrainHolesTexture, uv).r - 0.0005);
}
#endif

// An instanced terrain draws one flat grid many times. Each patch has its corner in xy and its step in z.
UNITY_INSTANCING_BUFFER_START(Terrain)
    UNITY_DEFINE_INSTANCED_PROP(float4, _TerrainPatchInstanceData)
UNITY_INSTANCING_BUFFER_END(Terrain)

#ifdef UNITY_INSTANCING_ENABLED
sampler2D _TerrainHeightmapTexture, _TerrainNormalmapTexture;
float4 _TerrainHeightmapRecipSize, _TerrainHeightmapScale;

// The result is the vertex's place in the height and normal maps.
float2 UnityRaiseTerrainPatch(inout appdata_full v)
{
    float4 patch = UNITY_ACCESS_INSTANCED_PROP(Terrain, _TerrainPatchInstanceData);
    float2 texel = (v.vertex.xy + patch.xy) * patch.z;
    float4 uv = float4((texel + 0.5) * _TerrainHeightmapRecipSize.xy, 0.0, 0.0);
    float height = UnpackHeightmap(tex2Dlod(_TerrainHeightmapTexture, uv));
    v.vertex = float4(float3(texel.x, height, texel.y) * _TerrainHeightmapScale.xyz, 1.0);
    v.texcoord.xy = texel * _TerrainHeightmapRecipSize.zw;
    v.texcoord1 = v.texcoord;
    v.texcoord2 = v.texcoord;
    v.texcoord3 = v.texcoord;
#ifdef TERRAIN_INSTANCED_PERPIXEL_NORMAL
    v.normal = float3(0.0, 1.0, 0.0);
#else
    v.normal = tex2Dlod(_TerrainNormalmapTexture, uv).xyz * 2.0 - 1.0;
#endif
    return uv.xy;
}
#endif

void SplatmapVert(inout appdata_full v, out Input o)
{
    o = (Input)0;
#ifdef UNITY_INSTANCING_ENABLED
    o.tc.zw = UnityRaiseTerrainPatch(v);
#endif
    v.tangent = float4(v.normal.y, -v.normal.x, 0.0, -1.0);
#if defined(TERRAIN_BASE_PASS) && defined(UNITY_PASS_META)
    o.tc.xy = TRANSFORM_TEX(v.texcoord, _MainTex);
#else
    o.tc.xy = v.texcoord.xy;
#endif
#ifndef TERRAIN_BASE_PASS
    UNITY_TRANSFER_FOG(o, UnityObjectToClipPos(v.vertex.xyz));
#endif
}

#ifndef TERRAIN_BASE_PASS

#define UNITY_SPLAT_TEXEL(map, n) tex2D(map##n, i.tc.xy * _Splat##n##_ST.xy + _Splat##n##_ST.zw)
#define UNITY_SPLAT_NORMAL(n) UnpackNormalWithScale(UNITY_SPLAT_TEXEL(_Normal, n), _NormalScale##n)

// `shares` adds up to 1, and `weight` is the part of the terrain that these four layers have.
// The Standard form also scales each layer's alpha, which is its smoothness.
void SplatmapMix(
    Input i,
#ifdef TERRAIN_STANDARD_SHADER
    half4 smoothness,
#endif
    out half4 shares, out half weight, out fixed4 color, inout fixed3 normal)
{
#ifdef _ALPHATEST_ON
    ClipHoles(i.tc.xy);
#endif
    // The terrain's edges lie on the centres of the outermost texels.
    float4 control = tex2D(_Control, (0.5 + i.tc.xy * (_Control_TexelSize.zw - 1.0)) * _Control_TexelSize.xy);
    weight = dot(control, 1.0);
    shares = control / (weight + 0.001);
#ifdef TERRAIN_SPLAT_ADDPASS
    if (weight == 0.0)
        discard;
#endif

    float4x4 layers = float4x4(
        UNITY_SPLAT_TEXEL(_Splat, 0), UNITY_SPLAT_TEXEL(_Splat, 1), UNITY_SPLAT_TEXEL(_Splat, 2), UNITY_SPLAT_TEXEL(_Splat, 3));
    color = mul(shares, layers);
#ifdef TERRAIN_STANDARD_SHADER
    color.a = mul(shares * smoothness, layers).a;
#endif

#ifdef _NORMALMAP
    // The small z keeps a normal that can be normalised where no layer has any share.
    normal = UNITY_SPLAT_NORMAL(0) * shares.x + UNITY_SPLAT_NORMAL(1) * shares.y
        + UNITY_SPLAT_NORMAL(2) * shares.z + UNITY_SPLAT_NORMAL(3) * shares.w + float3(0.0, 0.0, 0.00001);
#endif

#if defined(UNITY_INSTANCING_ENABLED) && defined(TERRAIN_INSTANCED_PERPIXEL_NORMAL)
    // The patch's own tangent space is flat, so the ground's slope is added here.
    float3 up = normalize(tex2D(_TerrainNormalmapTexture, i.tc.zw).xyz * 2.0 - 1.0);
#ifdef _NORMALMAP
    float3 tangent = normalize(float3(up.y, -up.x, 0.0));
    normal = mul(normal, float3x3(tangent, cross(tangent, up), up)).xzy;
#else
    normal = up.xzy;
#endif
#endif
}

// Further groups of four layers are added in passes of their own, each scaled by its weight in Alpha.
#ifndef TERRAIN_SURFACE_OUTPUT
#define TERRAIN_SURFACE_OUTPUT SurfaceOutput
#endif

void SplatmapFinalColor(Input i, TERRAIN_SURFACE_OUTPUT s, inout fixed4 color)
{
    color *= s.Alpha;
#ifdef TERRAIN_SPLAT_ADDPASS
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float3(0.0, 0.0, 0.0));
#else
    UNITY_APPLY_FOG(i.fogCoord, color);
#endif
}

void SplatmapFinalPrepass(Input i, TERRAIN_SURFACE_OUTPUT s, inout fixed4 normalAndSpecular)
{
    normalAndSpecular *= s.Alpha;
}

void SplatmapFinalGBuffer(
    Input i, TERRAIN_SURFACE_OUTPUT s, inout half4 diffuse, inout half4 specular, inout half4 normal, inout half4 light)
{
    light *= s.Alpha;
    UnityStandardDataApplyWeightToGbuffer(diffuse, specular, normal, s.Alpha);
}

#endif

#endif

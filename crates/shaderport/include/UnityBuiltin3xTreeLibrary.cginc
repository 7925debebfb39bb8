// Trees from the Tree Creator: their vertex functions, and leaves that light shines through.
#ifndef UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED
#define UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED

#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "TerrainEngine.cginc"

fixed4 _Color;
fixed3 _TranslucencyColor;
fixed _TranslucencyViewDependency;
half _ShadowStrength;

void TreeVertBark(inout appdata_full v)
{
    float4 scaled = v.vertex * float4(_TreeInstanceScale.xyz, 1.0);
    v.vertex = Squash(AnimateVertex(scaled, v.normal, float4(v.color.xy, v.texcoord1.xy)));
    v.normal = normalize(v.normal);
    v.tangent.xyz = normalize(v.tangent.xyz);
    v.color.rgb = _Color.rgb * _TreeInstanceColor.rgb;
}

void TreeVertLeaf(inout appdata_full v)
{
    ExpandBillboard(UNITY_MATRIX_IT_MV, v.vertex, v.normal, v.tangent);
    TreeVertBark(v);
}

// Leaves

struct LeafSurfaceOutput
{
    fixed3 Albedo;
    fixed3 Normal;
    fixed3 Emission;
    fixed Translucency;
    half Specular;
    fixed Gloss;
    fixed Alpha;
};

// Light wraps some way round a leaf, and `translucency` of it comes through from behind.
float3 UnityLeafDiffuse(float3 normal, float3 lightDir, float3 viewDir, float translucency)
{
    float facing = dot(normal, lightDir);
    float through = lerp(saturate(-facing), saturate(-dot(viewDir, lightDir)), _TranslucencyViewDependency);
    return max(0.4 + 0.6 * facing, 0.0) + _TranslucencyColor * through * translucency;
}

half4 LightingTreeLeaf(LeafSurfaceOutput s, half3 lightDir, half3 viewDir, half attenuation)
{
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    attenuation = lerp(1.0, attenuation, _ShadowStrength);
#endif
    float highlight = s.Gloss * pow(max(dot(s.Normal, normalize(lightDir + viewDir)), 0.0), 128.0 * s.Specular);
    float3 diffuse = s.Albedo * _LightColor0.rgb * UnityLeafDiffuse(s.Normal, lightDir, viewDir, 2.0 * s.Translucency);
    return float4((diffuse + highlight) * attenuation, s.Alpha);
}

// The same for each vertex: the main light, and all the others.
fixed3 ShadeTranslucentMainLight(float4 vertex, float3 worldNormal)
{
    return _LightColor0.rgb
        * UnityLeafDiffuse(worldNormal, normalize(WorldSpaceLightDir(vertex)), normalize(WorldSpaceViewDir(vertex)), 1.0);
}

float3 UnityLeafAmbient(float4 vertex, float3 worldNormal)
{
#ifdef VERTEXLIGHT_ON
    return ShadeSH9(float4(worldNormal, 1.0)) + UnityLesserLights(mul(unity_ObjectToWorld, vertex).xyz, worldNormal);
#else
    return ShadeSH9(float4(worldNormal, 1.0));
#endif
}

fixed3 ShadeTranslucentLights(float4 vertex, float3 worldNormal)
{
    float againstLight = saturate(-dot(normalize(WorldSpaceViewDir(vertex)), normalize(WorldSpaceLightDir(vertex))));
    float3 through = _TranslucencyColor * lerp(1.0, againstLight, _TranslucencyViewDependency);
    return 0.5 * (UnityLeafAmbient(vertex, worldNormal) + through * UnityLeafAmbient(vertex, -worldNormal));
}

// Fading into the billboard, with an 8x8 Bayer pattern

float ScreenDitherToAlpha(float x, float y, float fade)
{
    // A cell's rank interleaves the bits of x ^ y and y, lowest bits first.
    int3 rowBits = (int(y) >> int3(0, 1, 2)) & 1;
    int3 mixedBits = ((int(x) ^ int(y)) >> int3(0, 1, 2)) & 1;
    float rank = dot(float3(2 * mixedBits + rowBits), float3(16.0, 4.0, 1.0));
    return lerp(fade * (rank + 11.0) / 64.0, 1.0, fade);
}

float ComputeAlphaCoverage(float4 screenPos, float fade)
{
    float2 pixel = screenPos.xy / (screenPos.w + 0.00001) * _ScreenParams.xy;
    return ScreenDitherToAlpha(pixel.x, pixel.y, fade);
}

#endif

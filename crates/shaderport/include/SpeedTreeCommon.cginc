// SpeedTree 7's surface. The GEOM_TYPE keyword says which part of the tree a material is for.
#ifndef SPEEDTREE_COMMON_INCLUDED
#define SPEEDTREE_COMMON_INCLUDED

#define SPEEDTREE_Y_UP
#ifdef GEOM_TYPE_BRANCH_DETAIL
#define GEOM_TYPE_BRANCH
#endif
#if defined(GEOM_TYPE_LEAF) || defined(GEOM_TYPE_FACING_LEAF) || defined(GEOM_TYPE_FROND)
#define SPEEDTREE_ALPHATEST
#endif

#include "SpeedTreeVertex.cginc"

sampler2D _MainTex, _BumpMap, _DetailTex;
fixed4 _Color;
half4 _HueVariation;
fixed _Cutoff;

struct Input
{
    fixed4 color;
    half3 interpolator1;
#ifdef GEOM_TYPE_BRANCH_DETAIL
    half3 interpolator2;
#endif
};

// Names for the parts of Input
#define mainTexUV interpolator1.xy
#ifdef EFFECT_HUE_VARIATION
#define HueVariationAmount interpolator1.z
#endif
#ifdef GEOM_TYPE_BRANCH_DETAIL
#define Detail interpolator2
#endif

void SpeedTreeVert(inout SpeedTreeVB v, out Input o)
{
    o = (Input)0;
    o.color = _Color * float4(v.color.rrr, 1.0); // red is baked occlusion
    o.mainTexUV = v.texcoord.xy;
#ifdef EFFECT_HUE_VARIATION
    float ofTree = frac(dot(UnityTreePosition(), 1.0));
    float ofVertex = frac(v.vertex.x + v.normal.y + v.normal.x);
    o.HueVariationAmount = saturate(_HueVariation.a * (ofTree + 0.5 * ofVertex - 0.3));
#endif
#ifdef GEOM_TYPE_BRANCH_DETAIL
    // z blends across a seam between branches; from 2 up, the detail's own alpha does the blending.
    o.Detail = float3(v.texcoord2.xy, v.color.a == 0.0 ? v.texcoord2.z : 2.5);
#endif
    OffsetSpeedTreeVertex(v, unity_LODFade.x);
}

#ifdef EFFECT_BUMP
#define SPEEDTREE_DATA_NORMAL fixed3 Normal;
#define SPEEDTREE_COPY_NORMAL(to, from) to.Normal = from.Normal;
#else
#define SPEEDTREE_DATA_NORMAL
#define SPEEDTREE_COPY_NORMAL(to, from)
#endif
#define SPEEDTREE_COPY_FRAG(to, from) SPEEDTREE_COPY_NORMAL(to, from) to.Alpha = from.Alpha; to.Albedo = from.Albedo;

struct SpeedTreeFragOut
{
    fixed3 Albedo;
    fixed Alpha;
    SPEEDTREE_DATA_NORMAL
};

void SpeedTreeFrag(Input i, out SpeedTreeFragOut o)
{
    float4 texel = tex2D(_MainTex, i.mainTexUV);
    o.Alpha = _Color.a * texel.a;
#ifdef SPEEDTREE_ALPHATEST
    clip(o.Alpha - _Cutoff);
#endif

    float3 color = texel.rgb;
#ifdef GEOM_TYPE_BRANCH_DETAIL
    float4 detail = tex2D(_DetailTex, i.Detail.xy);
    float detailShare = i.Detail.z >= 2.0 ? detail.a : saturate(i.Detail.z);
    color = lerp(color, detail.rgb, detailShare);
#endif
#ifdef EFFECT_HUE_VARIATION
    color = UnityVaryHue(color, _HueVariation.rgb, i.HueVariationAmount);
#endif
    o.Albedo = color * i.color.rgb;

#if defined(EFFECT_BUMP) && defined(LIGHTMAP_ON)
    o.Normal = float3(0.0, 0.0, 1.0);
#elif defined(EFFECT_BUMP)
    o.Normal = UnpackNormal(tex2D(_BumpMap, i.mainTexUV));
#ifdef GEOM_TYPE_BRANCH_DETAIL
    o.Normal = lerp(o.Normal, UnpackNormal(tex2D(_BumpMap, i.Detail.xy)), detailShare);
#endif
#endif
}

#endif

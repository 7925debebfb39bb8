// The program that draws UI Toolkit's elements, with the vertex format of Unity 2019.4.
#ifndef UNITY_UIE_INCLUDED
#define UNITY_UIE_INCLUDED

#include "UnityCG.cginc"

#ifndef UIE_SIMPLE_ATLAS
#define UIE_SIMPLE_ATLAS (SHADER_TARGET < 35)
#endif
#ifndef UIE_COLORSPACE_GAMMA
#define UIE_COLORSPACE_GAMMA defined(UNITY_COLORSPACE_GAMMA)
#endif
#ifndef UIE_SKIN_ELEMS_COUNT_MAX_CONSTANTS
#define UIE_SKIN_ELEMS_COUNT_MAX_CONSTANTS 20
#endif
#ifndef UIE_FRAG_T
#define UIE_FRAG_T half4
#endif
#ifndef UIE_V2F_COLOR_T
#define UIE_V2F_COLOR_T half4
#endif

// An element's transform, clip rectangle and opacity are texels of _ShaderInfoTex.
// Before shader model 3 a vertex cannot read it, and the first two are in arrays.
#define UIE_SHADER_INFO_IN_VS (SHADER_TARGET >= 30)
float4 _Transforms[3 * UIE_SKIN_ELEMS_COUNT_MAX_CONSTANTS], _ClipRects[UIE_SKIN_ELEMS_COUNT_MAX_CONSTANTS];

sampler2D _CustomTex, _FontTex, _GradientSettingsTex, _ShaderInfoTex;
float4 _MainTex_ST, _MainTex_TexelSize, _CustomTex_TexelSize, _GradientSettingsTex_TexelSize, _ShaderInfoTex_TexelSize;
float4 _1PixelClipInvView; // xy: a pixel in clip space, zw: pixels in a unit of the view
float4 _PixelClipRect;

#if UIE_SIMPLE_ATLAS
sampler2D _MainTex;
#define UNITY_UIE_ATLAS(filter, uv) tex2D(_MainTex, uv)
#else
Texture2D _MainTex;
SamplerState uie_linear_clamp_sampler, uie_point_clamp_sampler;
#define UNITY_UIE_ATLAS(filter, uv) _MainTex.Sample(uie_##filter##_clamp_sampler, uv)
#endif

static const float kUIEMeshZ = 0.995, kUIEMaskZ = -0.995;

// What a vertex belongs to; 0 is a plain colour.
#define UNITY_UIE_TEXT 1
#define UNITY_UIE_ATLAS_POINT 2
#define UNITY_UIE_ATLAS_BILINEAR 3
#define UNITY_UIE_CUSTOM_TEXTURE 4
#define UNITY_UIE_EDGE 5
#define UNITY_UIE_EDGE_KEEPING_X 6
#define UNITY_UIE_EDGE_KEEPING_Y 7
#define UNITY_UIE_GRADIENT 8
#define UNITY_UIE_CUSTOM_GRADIENT 9

// The last three members hold bytes.
struct appdata_t
{
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float4 xformClipPages : TEXCOORD1;
    float4 idsFlags : TEXCOORD2;
    float4 opacityPageSVGSettingIndex : TEXCOORD3;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f
{
    float4 vertex : SV_POSITION;
    UIE_V2F_COLOR_T color : COLOR;
    float4 uvXY : TEXCOORD0;
    nointerpolation fixed4 flags : TEXCOORD1; // text, atlas (negative for point filtering), custom texture, plain
    nointerpolation fixed3 svgFlags : TEXCOORD2; // gradient, custom gradient, its row of settings
    nointerpolation fixed4 clipRectOpacityUVs : TEXCOORD3;
#if UIE_SHADER_INFO_IN_VS
    nointerpolation fixed4 clipRect : TEXCOORD4;
#endif
};

// The vertex

// A page is 32 by 8 entries.
float2 uie_decode_shader_info_texel_pos(float2 page, float entry)
{
    float column = fmod(255.0 * entry, 32.0);
    return 255.0 * page * float2(32.0, 8.0) + float2(column, (255.0 * entry - column) / 32.0);
}

float4 UnityUIEInfo(float2 texel)
{
    return tex2Dlod(_ShaderInfoTex, float4((texel + 0.5) * _ShaderInfoTex_TexelSize.xy, 0.0, 0.0));
}

float3x4 UnityUIETransform(appdata_t v)
{
#if UIE_SHADER_INFO_IN_VS
    float2 first = uie_decode_shader_info_texel_pos(v.xformClipPages.xy, v.idsFlags.x) * float2(1.0, 3.0);
    return float3x4(UnityUIEInfo(first), UnityUIEInfo(first + float2(0.0, 1.0)), UnityUIEInfo(first + float2(0.0, 2.0)));
#else
    int first = v.idsFlags.x * 255.0 * 3.0;
    return float3x4(_Transforms[first], _Transforms[first + 1], _Transforms[first + 2]);
#endif
}

// How far to move a border's inner vertex so that it is a whole number of pixels wide, and at least one.
float2 UnityUIEBorderOffset(float2 width, bool2 keepsWidth)
{
    float2 pixels = abs(width * _1PixelClipInvView.zw);
    float2 visible = max(pixels, 1.0);
    float2 wanted = keepsWidth ? max(round(visible), visible) : round(visible);
    return width * (clamp(wanted / (pixels + 0.000001), 0.01, 100.0) - 1.0);
}

float2 uie_snap_to_integer_pos(float2 clipPos)
{
    return trunc(0.51 + (clipPos + 1.0) / _1PixelClipInvView.xy) * _1PixelClipInvView.xy - 1.0;
}

v2f uie_std_vert(appdata_t v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    int kind = round(255.0 * v.idsFlags.w);
    bool isEdge = kind >= UNITY_UIE_EDGE && kind <= UNITY_UIE_EDGE_KEEPING_Y;
    bool isAtlas = kind == UNITY_UIE_ATLAS_POINT || kind == UNITY_UIE_ATLAS_BILINEAR;

    float3x4 transform = UnityUIETransform(v);
    float3 position = mul(transform, v.vertex);
    if (isEdge)
        position.xy += UnityUIEBorderOffset(
            mul((float2x2)transform, v.uv), kind == int2(UNITY_UIE_EDGE_KEEPING_X, UNITY_UIE_EDGE_KEEPING_Y));

    v2f o;
    o.vertex = UnityObjectToClipPos(position);
#ifndef UIE_SDF_TEXT
    if (kind == UNITY_UIE_TEXT)
        o.vertex.xy = uie_snap_to_integer_pos(o.vertex.xy);
#endif
    o.uvXY = float4(TRANSFORM_TEX(v.uv, _MainTex) * (isAtlas ? _MainTex_TexelSize.xy : 1.0), position.xy);
    o.flags = float4(
        kind == UNITY_UIE_TEXT, isAtlas, kind == UNITY_UIE_CUSTOM_TEXTURE,
        kind == 0 || isEdge || kind > UNITY_UIE_CUSTOM_GRADIENT);
#if !UIE_SIMPLE_ATLAS
    if (kind == UNITY_UIE_ATLAS_POINT)
        o.flags.y = -1.0;
#endif
    o.svgFlags = float3(
        kind == UNITY_UIE_GRADIENT, kind == UNITY_UIE_CUSTOM_GRADIENT, dot(v.opacityPageSVGSettingIndex.zw, float2(65025.0, 255.0)));

#if UIE_COLORSPACE_GAMMA
    o.color = v.color;
#else
    o.color = float4(GammaToLinearSpace(v.color.rgb), v.color.a);
#endif
    float2 clipTexel = uie_decode_shader_info_texel_pos(v.xformClipPages.zw, v.idsFlags.y);
    float2 opacityTexel = uie_decode_shader_info_texel_pos(v.opacityPageSVGSettingIndex.xy, v.idsFlags.z);
    o.clipRectOpacityUVs = (float4(clipTexel, opacityTexel) + 0.5) * _ShaderInfoTex_TexelSize.xyxy;
#if UIE_SHADER_INFO_IN_VS
    o.clipRect = UnityUIEInfo(clipTexel);
    o.color.a *= UnityUIEInfo(opacityTexel).a;
#else
    o.clipRectOpacityUVs.xy = float2(255.0 * v.idsFlags.y, 0.0);
#endif
    return o;
}

// The fragment

void uie_fragment_clip(v2f i)
{
#if UIE_SHADER_INFO_IN_VS
    float4 rect = i.clipRect;
#else
    float4 rect = _ClipRects[(int)i.clipRectOpacityUVs.x];
#endif
    float4 places = float4(i.uvXY.zw, i.vertex.xy);
    if (any(places < float4(rect.xy, _PixelClipRect.xy)) || any(places > float4(rect.zw, _PixelClipRect.zw)))
        discard;
}

// 0 at the focus and 1 on the circle that fills the UV square.
float uie_radial_address(float2 uv, float2 focus)
{
    float2 fromFocus = 2.0 * uv - 1.0 - focus;
    float middle = -dot(focus, normalize(fromFocus));
    float halfChord = sqrt(1.0 - dot(focus, focus) + middle * middle);
    float reach = middle >= halfChord ? middle - halfChord : middle + halfChord;
    return abs(reach) > 0.0001 ? length(fromFocus) / reach : 0.0;
}

// A row of settings has three texels: the gradient's kind, wrapping and focus; then its corner and its size
// in the atlas, with two bytes for each number. The result is in the atlas's texels.
float2 UnityUIEGradientTexel(float row, float2 uv)
{
    float2 texel = _GradientSettingsTex_TexelSize.xy;
    float4 settings = tex2D(_GradientSettingsTex, float2(0.5, row + 0.5) * texel);
    float4 corner = 255.0 * tex2D(_GradientSettingsTex, float2(1.5, row + 0.5) * texel);
    float4 size = 255.0 * tex2D(_GradientSettingsTex, float2(2.5, row + 0.5) * texel);
    if (settings.x > 0.0)
        uv = float2(uie_radial_address(uv, 2.0 * settings.zw - 1.0), 0.0);

    int wrapping = 255.0 * settings.y;
    float twice = fmod(uv.x, 2.0);
    float along = wrapping == 0 ? fmod(uv.x, 1.0) : wrapping == 1 ? saturate(uv.x) : wrapping == 2 ? min(twice, 2.0 - twice) : uv.x;
    return 255.0 * corner.xz + corner.yw + 0.5 + (255.0 * size.xz + size.yw) * float2(along, uv.y);
}

UIE_FRAG_T uie_std_frag(v2f i)
{
    uie_fragment_clip(i);
    float2 uv = i.uvXY.xy;
    float glyph = tex2D(_FontTex, uv).a;
#ifdef UIE_SDF_TEXT
    glyph = smoothstep(0.5 - fwidth(glyph), 0.5 + fwidth(glyph), glyph);
#endif
    float4 texel = i.flags.w + i.flags.x * float4(1.0, 1.0, 1.0, glyph) + i.flags.z * tex2D(_CustomTex, uv)
        + saturate(i.flags.y) * UNITY_UIE_ATLAS(linear, uv) + saturate(-i.flags.y) * UNITY_UIE_ATLAS(point, uv);
    if (i.svgFlags.x == 1.0)
        texel = UNITY_UIE_ATLAS(linear, UnityUIEGradientTexel(i.svgFlags.z, uv) * _MainTex_TexelSize.xy);
    if (i.svgFlags.y == 1.0)
        texel = tex2D(_CustomTex, UnityUIEGradientTexel(i.svgFlags.z, uv) * _CustomTex_TexelSize.xy);
#if !UIE_SHADER_INFO_IN_VS
    texel.a *= tex2D(_ShaderInfoTex, i.clipRectOpacityUVs.zw).a;
#endif
    return texel * i.color;
}

#ifndef UIE_CUSTOM_SHADER
v2f vert(appdata_t v)
{
    return uie_std_vert(v);
}

UIE_FRAG_T frag(v2f i) : SV_Target
{
    return uie_std_frag(i);
}
#endif

#endif

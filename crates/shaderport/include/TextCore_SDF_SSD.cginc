// Distance field text whose edge is sized by screen derivatives. Include TextCore_Properties.cginc first.
// Colours are premultiplied by their alpha.

sampler2D _GUIClipTexture;
float4x4 unity_GUIClipTextureMatrix;
float4 _MainTex_TexelSize;

#define UNITY_TEXT_HAS_UNDERLAY (UNDERLAY_ON || UNDERLAY_INNER)

struct vertex_t
{
    float4 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float4 texcoord0 : TEXCOORD0;
    float2 texcoord1 : TEXCOORD1; // y is not positive for bold text
};

struct pixel_t
{
    float4 position : SV_POSITION;
    float4 faceColor : COLOR;
    float4 outlineColor : COLOR1;
    float2 texcoord0 : TEXCOORD0;
    float4 param : TEXCOORD1; // the edge's level, the field's steepness, half the outline's width
    float2 clipUV : TEXCOORD2;
#if UNITY_TEXT_HAS_UNDERLAY
    float4 texcoord2 : TEXCOORD3; // the underlay's UV, and the text's opacity
    float4 underlayColor : COLOR2;
#endif
};

float4 SRGBToLinear(float4 color)
{
    return float4(color.rgb < 0.04045 ? color.rgb / 12.92 : pow((color.rgb + 0.055) / 1.055, 2.4), color.a);
}

float4 UnityPremultiplied(float4 color)
{
    return float4(color.rgb * color.a, color.a);
}

pixel_t VertShader(vertex_t v)
{
#if FORCE_LINEAR && !UNITY_COLORSPACE_GAMMA
    float4 tint = SRGBToLinear(v.color);
#else
    float4 tint = v.color;
#endif
    pixel_t o;
#if UNITY_TEXT_HAS_UNDERLAY
    // Opacity is applied last, to the text and its underlay together.
    float2 shift = float2(_UnderlayOffsetX, _UnderlayOffsetY) * _ScaleRatioC * _GradientScale / _MainTex_TexelSize.zw;
    o.texcoord2 = float4(v.texcoord0.xy - shift, tint.a, 0.0);
    o.underlayColor = UnityPremultiplied(_UnderlayColor);
    tint.a = 1.0;
#endif
    o.position = UnityObjectToClipPos(v.position.xyz + float3(_VertexOffsetX, _VertexOffsetY, 0.0));
    o.texcoord0 = v.texcoord0.xy;
    o.clipUV = mul(unity_GUIClipTextureMatrix, float4(UnityObjectToViewPos(v.position.xyz).xy, 0.0, 1.0)).xy;
    o.faceColor = UnityPremultiplied(tint * _FaceColor);
    o.outlineColor = UnityPremultiplied(float4(_OutlineColor.rgb, _OutlineColor.a * tint.a));

    float growth = _FaceDilate + 0.25 * (v.texcoord1.y > 0.0 ? _WeightNormal : _WeightBold);
    float steepness = 1.3333 * _GradientScale * (1.0 + _Sharpness) / _MainTex_TexelSize.w;
    o.param = float4(0.5 - 0.5 * growth * _ScaleRatioA, steepness, 0.5 * _OutlineWidth * _ScaleRatioA, 0.0);
    return o;
}

float4 PixShader(pixel_t i) : SV_Target
{
    float inside = tex2D(_MainTex, i.texcoord0).a - i.param.x;
    float crisp = i.param.y / fwidth(i.texcoord0.y);
    float sharpness = crisp / (1.0 + crisp * _OutlineSoftness * _ScaleRatioA);

#ifdef OUTLINE_ON
    float4 rim = lerp(i.faceColor, i.outlineColor, sqrt(min(2.0 * i.param.z * sharpness, 1.0)));
    float4 color = lerp(rim, i.faceColor, saturate(0.5 + (inside - i.param.z) * sharpness))
        * saturate(0.5 + (inside + i.param.z) * sharpness);
#else
    float4 color = i.faceColor * saturate(0.5 + inside * sharpness);
#endif

#if UNITY_TEXT_HAS_UNDERLAY
    float beneath = tex2D(_MainTex, i.texcoord2.xy).a - i.param.x + 0.5 * _UnderlayDilate * _ScaleRatioC;
    float cover = saturate(0.5 + beneath * crisp / (1.0 + crisp * _UnderlaySoftness * _ScaleRatioC));
#if UNDERLAY_INNER
    cover = (1.0 - cover) * saturate(0.5 + inside * sharpness - i.param.z);
#endif
    color = (color + i.underlayColor * cover * (1.0 - color.a)) * i.texcoord2.z;
#endif
    return color * tex2D(_GUIClipTexture, i.clipUV).a;
}

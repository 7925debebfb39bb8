// Helpers for shaders on a Canvas.
#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// 1 inside the rectangle (left, bottom, right, top) or on its edge, else 0.
float UnityGet2DClipping(float2 position, float4 rect)
{
    return all(position >= rect.xy) && all(position <= rect.zw);
}

// For sprites whose alpha is in the red channel of a second texture.
fixed4 UnityGetUIDiffuseColor(float2 uv, sampler2D colors, sampler2D alphas, fixed4 sampleAdd)
{
    return float4(tex2D(colors, uv).rgb, tex2D(alphas, uv).r) + sampleAdd;
}

// A fit to the sRGB curve that is exact enough for 8-bit vertex colours.
half3 UIGammaToLinear(half3 color)
{
    float3 curve = ((0.265885 * color + 0.736584) * color - 0.00980184) * color + 0.00319697;
    return color < 0.072549 ? 0.084971 * color - 0.000163029 : curve;
}

#endif

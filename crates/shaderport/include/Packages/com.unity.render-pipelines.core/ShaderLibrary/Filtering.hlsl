// Cubic B-spline filtering from four bilinear reads (Sigg and Hadwiger).
#ifndef UNITY_FILTERING_INCLUDED
#define UNITY_FILTERING_INCLUDED

// Along each axis, two reads stand for four texels. Offsets are in texels.
void BicubicFilter(float2 fraction, out float2 weights[2], out float2 offsets[2])
{
    float2 rest = 1.0 - fraction;
    float2 first = rest * rest * rest / 6.0;
    float2 last = fraction * fraction * fraction / 6.0;
    float2 second = 2.0 / 3.0 - fraction * fraction + 3.0 * last;
    weights[0] = first + second;
    weights[1] = 1.0 - weights[0];
    offsets[0] = -first / weights[0];
    offsets[1] = 1.0 + last / weights[1];
}

// `size` is (width, height, 1 / width, 1 / height). `eye` matters only in stereo.
float4 SampleTexture2DBicubic(Texture2D image, SamplerState state, float2 uv, float4 size, float2 maxUV, uint eye)
{
    float2 texel = uv * size.xy + 0.5;
    float2 weights[2], offsets[2];
    BicubicFilter(frac(texel), weights, offsets);
    float2 low = min((floor(texel) - 0.5 + offsets[0]) * size.zw, maxUV);
    float2 high = min((floor(texel) - 0.5 + offsets[1]) * size.zw, maxUV);
    float4 lowRow = lerp(image.SampleLevel(state, low, 0), image.SampleLevel(state, float2(high.x, low.y), 0),
        weights[1].x);
    float4 highRow = lerp(image.SampleLevel(state, float2(low.x, high.y), 0), image.SampleLevel(state, high, 0),
        weights[1].x);
    return lerp(lowRow, highRow, weights[1].y);
}

#endif

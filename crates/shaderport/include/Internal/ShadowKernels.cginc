// The kernels behind ShadowFilters.cginc, for variants that have a shadow map.
#include "TentFilter.cginc"

// One comparison, `offset` texels from `origin`, which is in texels too.
float UnityShadowTap(float2 origin, float2 offset, float depth, float3 bias)
{
    float2 texel = _ShadowMapTexture_TexelSize.xy;
    float3 coord = UnityCombineShadowcoordComponents(origin * texel, offset * texel, depth, bias);
    return UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord);
}

float UnityShadowTent(float3 coord, float3 bias, int size)
{
    float2 centre = coord.xy * _ShadowMapTexture_TexelSize.zw;
    float2 origin = floor(centre + 0.5);
    int taps = (size + 1) / 2;
    float lit = 0.0;
    for (int index = 0; index < taps * taps; index++)
    {
        float3 tap = UnityTentTap(centre, size, float2(index % taps, index / taps));
        lit += tap.z * UnityShadowTap(origin, tap.xy - origin, coord.z, bias);
    }
    return lit;
}

float UnityShadowBox(float3 coord, float3 bias)
{
    float2 centre = coord.xy * _ShadowMapTexture_TexelSize.zw;
    float lit = 0.0;
    for (int index = 0; index < 9; index++)
        lit += UnityShadowTap(centre, float2(index % 3, index / 3) - 1.0, coord.z, bias);
    return lit / 9.0;
}

// The Gaussian kernels are separable: entry n of each table is for tap n, along x and along y.
float UnityShadowGaussian3(float3 coord, float3 bias)
{
    float2 shifted = coord.xy * _ShadowMapTexture_TexelSize.zw + 0.5;
    float2 f = frac(shifted);
    float2 weights[2] = { 3.0 - 2.0 * f, 1.0 + 2.0 * f };
    float2 offsets[2] = { (2.0 - f) / weights[0] - 1.0, f / weights[1] + 1.0 };
    float lit = 0.0;
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            lit += weights[x].x * weights[y].y
                * UnityShadowTap(floor(shifted) - 0.5, float2(offsets[x].x, offsets[y].y), coord.z, bias);
    return lit / 16.0;
}

float UnityShadowGaussian5(float3 coord, float3 bias)
{
    float2 shifted = coord.xy * _ShadowMapTexture_TexelSize.zw + 0.5;
    float2 f = frac(shifted);
    float2 weights[3] = { 4.0 - 3.0 * f, float2(7.0, 7.0), 1.0 + 3.0 * f };
    float2 offsets[3] = { (3.0 - 2.0 * f) / weights[0] - 2.0, (3.0 + f) / 7.0, f / weights[2] + 2.0 };
    float lit = 0.0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            lit += weights[x].x * weights[y].y
                * UnityShadowTap(floor(shifted) - 0.5, float2(offsets[x].x, offsets[y].y), coord.z, bias);
    return lit / 144.0;
}

// Part of UnityCG.cginc: normals, depths and heights as texels.

fixed3 UnpackNormalDXT5nm(fixed4 texel)
{
    return UnityNormalFromXY(texel.ag * 2.0 - 1.0);
}

// x is in red or in alpha, and the other of the two is 1.
fixed3 UnpackNormalmapRGorAG(fixed4 texel)
{
    return UnityNormalFromXY(float2(texel.r * texel.a, texel.g) * 2.0 - 1.0);
}

#ifdef UNITY_NO_DXT5nm

fixed3 UnpackNormal(fixed4 texel)
{
    return texel.rgb * 2.0 - 1.0;
}

fixed3 UnpackNormalWithScale(fixed4 texel, float scale)
{
    return UnityNormalFromXY((texel.rg * 2.0 - 1.0) * scale);
}

#else

fixed3 UnpackNormal(fixed4 texel)
{
    return UnityNormalFromXY(float2(texel.r * texel.a, texel.g) * 2.0 - 1.0);
}

fixed3 UnpackNormalWithScale(fixed4 texel, float scale)
{
    return UnityNormalFromXY((float2(texel.r * texel.a, texel.g) * 2.0 - 1.0) * scale);
}

#endif

// A number in [0, 1) as digits in base 255.
float4 EncodeFloatRGBA(float value)
{
    float4 digits = frac(value * float4(1.0, 255.0, 65025.0, 16581375.0));
    return digits - digits.yzww * (1.0 / 255.0);
}

float DecodeFloatRGBA(float4 digits)
{
    return dot(digits, 1.0 / float4(1.0, 255.0, 65025.0, 16581375.0));
}

float2 EncodeFloatRG(float value)
{
    float2 digits = frac(value * float2(1.0, 255.0));
    return float2(digits.x - digits.y * (1.0 / 255.0), digits.y);
}

float DecodeFloatRG(float2 digits)
{
    return digits.x + digits.y * (1.0 / 255.0);
}

// A view-space normal by stereographic projection.
float2 EncodeViewNormalStereo(float3 normal)
{
    return 0.5 + 0.5 * normal.xy / (1.7777 * (normal.z + 1.0));
}

// The texels of _CameraDepthNormalsTexture.
float4 EncodeDepthNormal(float depth, float3 normal)
{
    return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth));
}

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal)
{
    normal = DecodeViewNormalStereo(texel);
    depth = DecodeFloatRG(texel.zw);
}

// Heightmaps and point light shadows have one precise channel, so they need no packing.
#define API_HAS_GUARANTEED_R16_SUPPORT 1

float4 PackHeightmap(float height)
{
    return height;
}

float UnpackHeightmap(float4 texel)
{
    return texel.r;
}

float4 UnityEncodeCubeShadowDepth(float depth)
{
    return depth;
}

float UnityDecodeCubeShadowDepth(float4 texel)
{
    return texel.r;
}

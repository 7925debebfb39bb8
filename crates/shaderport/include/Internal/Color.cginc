// Part of UnityCG.cginc: colour spaces, and colours brighter than a texture can hold.

#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0

// `encoding` is a texture's `_HDR` value: x multiplies, y is an exponent, w says whether alpha scales colour.
#ifdef UNITY_COLORSPACE_GAMMA

#define unity_ColorSpaceGrey fixed4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble fixed4(2.0, 2.0, 2.0, 2.0)
#define unity_ColorSpaceDielectricSpec half4(0.220916301, 0.220916301, 0.220916301, 0.779083699)
#define unity_ColorSpaceLuminance half4(0.22, 0.707, 0.071, 0.0)

bool IsGammaSpace()
{
    return true;
}

half3 DecodeHDR(half4 texel, half4 encoding)
{
    return texel.rgb * encoding.x * lerp(1.0, texel.a, encoding.w);
}

#else

#define unity_ColorSpaceGrey fixed4(0.214041144, 0.214041144, 0.214041144, 0.5)
#define unity_ColorSpaceDouble fixed4(4.5947938, 4.5947938, 4.5947938, 2.0)
#define unity_ColorSpaceDielectricSpec half4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance half4(0.0396819152, 0.45802179, 0.00609653955, 1.0)

bool IsGammaSpace()
{
    return false;
}

half3 DecodeHDR(half4 texel, half4 encoding)
{
    return texel.rgb * encoding.x * pow(lerp(1.0, texel.a, encoding.w), encoding.y);
}

#endif

half3 DecodeHDR(half4 texel, half4 encoding, int isGamma)
{
    float range = lerp(1.0, texel.a, encoding.w);
    return texel.rgb * encoding.x * (isGamma ? range : pow(range, encoding.y));
}

half4 UnityEncodeRGBM(half3 color, float range)
{
    float3 scaled = color / range;
    float brightest = max(max(scaled.r, scaled.g), max(scaled.b, 0.02));
    float multiplier = ceil(brightest * 255.0) / 255.0;
    return float4(scaled / multiplier, multiplier);
}

half Luminance(half3 color)
{
    return dot(color, unity_ColorSpaceLuminance.rgb);
}

half LinearRgbToLuminance(half3 color)
{
    return dot(color, UNITY_REC709_LUMINANCE);
}

// The sRGB curve, continued above 1 as a power of 2.2.
float GammaToLinearSpaceExact(float level)
{
    if (level >= 1.0)
        return pow(level, 2.2);
    return level > 0.04045 ? pow((level + 0.055) / 1.055, 2.4) : level / 12.92;
}

float LinearToGammaSpaceExact(float level)
{
    if (level >= 1.0)
        return pow(level, 0.45454545);
    return level > 0.0031308 ? 1.055 * pow(level, 0.4166667) - 0.055 : 12.92 * max(level, 0.0);
}

// Quick fits to the same curve.
half3 GammaToLinearSpace(half3 color)
{
    return UNITY_FIT_SRGB_TO_LINEAR(color);
}

half3 LinearToGammaSpace(half3 color)
{
    return UNITY_FIT_LINEAR_TO_SRGB(color);
}

// Lightmaps
half4 unity_Lightmap_HDR, unity_DynamicLightmap_HDR;

half3 DecodeLightmapDoubleLDR(fixed4 texel, half4 encoding)
{
    return texel.rgb * encoding.x;
}

half3 DecodeLightmapRGBM(half4 texel, half4 encoding)
{
    return DecodeHDR(texel, float4(encoding.xyz, 1.0));
}

half3 DecodeLightmap(fixed4 texel, half4 encoding)
{
#if defined(UNITY_LIGHTMAP_DLDR_ENCODING)
    return DecodeLightmapDoubleLDR(texel, encoding);
#elif defined(UNITY_LIGHTMAP_RGBM_ENCODING)
    return DecodeLightmapRGBM(texel, encoding);
#else
    return texel.rgb;
#endif
}

half3 DecodeLightmap(fixed4 texel)
{
#if defined(UNITY_LIGHTMAP_DLDR_ENCODING) || defined(UNITY_LIGHTMAP_RGBM_ENCODING)
    return DecodeLightmap(texel, unity_Lightmap_HDR);
#else
    return texel.rgb;
#endif
}

half3 DecodeRealtimeLightmap(fixed4 texel)
{
    return pow(texel.rgb * texel.a * unity_DynamicLightmap_HDR.x, unity_DynamicLightmap_HDR.y);
}

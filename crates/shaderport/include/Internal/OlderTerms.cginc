// Part of UnityStandardBRDF.cginc: terms that Unity 5's models used, and that shaders still call.

half DotClamped(half3 a, half3 b)
{
#if SHADER_TARGET >= 30
    return max(dot(a, b), 0.0);
#else
    return saturate(dot(a, b));
#endif
}

half LambertTerm(half3 normal, half3 lightDir)
{
    return DotClamped(normal, lightDir);
}

half BlinnTerm(half3 normal, half3 halfway)
{
    return DotClamped(normal, halfway);
}

half RoughnessToSpecPower(half perceptualRoughness)
{
    return PerceptualRoughnessToSpecPower(perceptualRoughness);
}

half RDFBlinnPhongNormalizedTerm(half nDotH, half exponent)
{
    return 0.25 * NDFBlinnPhongNormalizedTerm(nDotH, exponent);
}

half3 LazarovFresnelTerm(half3 headOn, half roughness, half cosine)
{
    return lerp(headOn, 1.0, Pow5(1.0 - cosine) / (4.0 - 3.0 * roughness));
}

half3 SebLagardeFresnelTerm(half3 headOn, half roughness, half cosine)
{
    return FresnelLerp(headOn, max(headOn, roughness), cosine);
}

half ImplicitVisibilityTerm()
{
    return 1.0;
}

half KelemenVisibilityTerm(half lDotH)
{
    return 1.0 / (lDotH * lDotH);
}

half ModifiedKelemenVisibilityTerm(half lDotH, half perceptualRoughness)
{
    return KelemenVisibilityTerm(lerp(lDotH, 1.0, 0.7978845608 * perceptualRoughness * perceptualRoughness));
}

half SmithGGXVisibilityTerm(half nDotL, half nDotV, half perceptualRoughness)
{
    return SmithVisibilityTerm(nDotL, nDotV, 0.5 * perceptualRoughness * perceptualRoughness);
}

half CookTorranceVisibilityTerm(half nDotL, half nDotV, half nDotH, half vDotH)
{
    float2 unmasked = float2(nDotL, nDotV) * 2.0 * nDotH / (vDotH + 0.00001);
    return min(min(unmasked.x, unmasked.y), 1.0) / (nDotL * nDotV + 0.0001);
}

half3 DecodeHDR_NoLinearSupportInSM2(half4 texel, half4 encoding)
{
#if SHADER_TARGET < 30 && defined(UNITY_COLORSPACE_GAMMA)
    return DecodeLightmapRGBM(texel, encoding);
#else
    return DecodeHDR(texel, encoding);
#endif
}

// Constants for terms whose square root is taken in gamma space
#ifdef UNITY_COLORSPACE_GAMMA
#define unity_LightGammaCorrectionConsts_8 64
#define unity_LightGammaCorrectionConsts_PIDiv4 0.61685027507
#define unity_LightGammaCorrectionConsts_HalfDivPI 0.02533029591
#define unity_LightGammaCorrectionConsts_SqrtHalfPI UNITY_INV_HALF_PI
#else
#define unity_LightGammaCorrectionConsts_8 8
#define unity_LightGammaCorrectionConsts_PIDiv4 0.7853981634
#define unity_LightGammaCorrectionConsts_HalfDivPI UNITY_INV_TWO_PI
#define unity_LightGammaCorrectionConsts_SqrtHalfPI 0.79788
#endif

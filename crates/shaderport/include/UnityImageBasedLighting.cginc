// Reading a reflection probe, whose smaller mips are blurred for rougher surfaces.
#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED

#include "UnityStandardBRDF.cginc"

struct Unity_GlossyEnvironmentData
{
    half roughness; // perceptual
    half3 reflUVW;
};

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(half smoothness, half3 viewDir, half3 normal, half3 specularColor)
{
    Unity_GlossyEnvironmentData lookup = { 1.0 - smoothness, reflect(-viewDir, normal) };
    return lookup;
}

half perceptualRoughnessToMipmapLevel(half perceptualRoughness)
{
    return perceptualRoughness * UNITY_SPECCUBE_LOD_STEPS;
}

half mipmapLevelToPerceptualRoughness(half mip)
{
    return mip / UNITY_SPECCUBE_LOD_STEPS;
}

half3 Unity_GlossyEnvironment(TextureCube probe, SamplerState probeSampler, half4 encoding, Unity_GlossyEnvironmentData lookup)
{
    float mip = UNITY_PROBE_BLUR(lookup.roughness) * UNITY_SPECCUBE_LOD_STEPS;
    return DecodeHDR(probe.SampleLevel(probeSampler, lookup.reflUVW, mip), encoding);
}

half3 Unity_GlossyEnvironment(
    TextureCube probe, SamplerState probeSampler, half4 encoding, half3 direction, half perceptualRoughness)
{
    Unity_GlossyEnvironmentData lookup = { perceptualRoughness, direction };
    return Unity_GlossyEnvironment(probe, probeSampler, encoding, lookup);
}

#endif

// Which mip of a reflection probe belongs to which roughness.
#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED

#include "BSDF.hlsl"
#include "CommonLighting.hlsl"
#include "CommonMaterial.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
    #define UNITY_SPECCUBE_LOD_STEPS 6
#endif

float PerceptualRoughnessToMipmapLevel(float perceptual, uint lastMip)
{
    return lastMip * UNITY_PROBE_BLUR(perceptual);
}

float PerceptualRoughnessToMipmapLevel(float perceptual)
{
    return UNITY_SPECCUBE_LOD_STEPS * UNITY_PROBE_BLUR(perceptual);
}

float MipmapLevelToPerceptualRoughness(float mip)
{
    return (1.7 - sqrt(2.89 - 2.8 * saturate(mip / UNITY_SPECCUBE_LOD_STEPS))) / 1.4;
}

// Bends the normal so that an isotropic probe looks stretched along the grain.
float3 GetAnisotropicModifiedNormal(float3 grain, float3 normal, float3 toCamera, float anisotropy)
{
    return NLerp(normal, Orthonormalize(toCamera, grain), anisotropy);
}

#endif

// Small terms that lighting models share.
#ifndef UNITY_COMMON_LIGHTING_INCLUDED
#define UNITY_COMMON_LIGHTING_INCLUDED

bool IsMatchingLightLayer(uint lightLayers, uint objectLayers) { return HasFlag(lightLayers, objectLayers); }
float ClampNdotV(float nDotV) { return max(0.0001, nDotV); }
float ComputeWrappedDiffuseLighting(float nDotL, float wrap) { return saturate((nDotL + wrap) / Sq(1.0 + wrap)); }

float ComputeMicroShadowing(float occlusion, float nDotL, float strength)
{
    return lerp(1.0, saturate(nDotL - 1.0 + 2.0 * Sq(occlusion)), strength);
}

// Lagarde and de Rousiers' estimate.
float GetSpecularOcclusionFromAmbientOcclusion(float nDotV, float occlusion, float roughness)
{
    return saturate(occlusion - 1.0 + PositivePow(nDotV + occlusion, 0.5 * exp2(-16.0 * roughness)));
}

// Fades reflections that point into the surface.
float GetHorizonOcclusion(float3 toCamera, float3 normal, float3 vertexNormal, float fade)
{
    return Sq(saturate(1.0 - fade * dot(reflect(toCamera, normal), vertexNormal)));
}

// Jimenez's fit for the light that bounces inside a crevice.
float3 GTAOMultiBounce(float open, float3 albedo)
{
    float3 powers = open * float3(open * open, open, 1.0);
    return max(open, albedo * dot(powers, float3(2.0404, -4.7951, 2.7552))
        + dot(powers, float3(-0.3324, 0.6417, 0.6903)));
}

// The angles to the half vector, without forming it.
void GetBSDFAngle(float3 toCamera, float3 toLight, float nDotL, float nDotV, out float lDotV, out float nDotH,
    out float lDotH, out float halfScale)
{
    lDotV = dot(toLight, toCamera);
    halfScale = rsqrt(max(2.0 * (1.0 + lDotV), FLT_EPS));
    lDotH = saturate(halfScale * (1.0 + lDotV));
    nDotH = saturate(halfScale * (nDotL + nDotV));
}

float3x3 GetLocalFrame(float3 z, float3 x) { return float3x3(x, cross(z, x), z); }

// Duff's branchless basis around z.
float3x3 GetLocalFrame(float3 z)
{
    float side = FastSign(z.z);
    float3 lean = float3(z.xy / (z.z + side), 1.0);
    return float3x3(side * z.x * lean - float3(1, 0, 0), z.y * lean - float3(0, side, 0), z);
}

#endif

// Part of UnityShadowLibrary.cginc: soft shadow edges.
// `bias` is the receiver's slope in xy, as depth per unit of UV, and a constant depth in z.

float3 UnityGetReceiverPlaneDepthBias(float3 coord, float scale)
{
#if defined(UNITY_USE_RECEIVER_PLANE_BIAS) && defined(SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED)
    float3 plane = cross(ddx(coord), ddy(coord));
    float2 slope = -scale * plane.xy / plane.z;
    return float3(slope, min(dot(_ShadowMapTexture_TexelSize.xy, abs(slope)), 0.01));
#else
    return 0.0;
#endif
}

float3 UnityCombineShadowcoordComponents(float2 uv, float2 offset, float depth, float3 bias)
{
    return float3(uv + offset, depth + bias.z + dot(offset, bias.xy));
}

#ifdef SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
#include "ShadowKernels.cginc"
#define UNITY_SHADOW_FILTER(name, lit) half UnitySampleShadowmap_##name(float4 coord, float3 bias) { return lit; }
#else
// Without a map nothing is in shadow.
#define UNITY_SHADOW_FILTER(name, lit) half UnitySampleShadowmap_##name(float4 coord, float3 bias) { return 1.0; }
#endif

UNITY_SHADOW_FILTER(PCF3x3, UnityShadowTent(coord.xyz, bias, 3))
UNITY_SHADOW_FILTER(PCF5x5, UnityShadowTent(coord.xyz, bias, 5))
UNITY_SHADOW_FILTER(PCF7x7, UnityShadowTent(coord.xyz, bias, 7))
UNITY_SHADOW_FILTER(PCF3x3Tent, UnityShadowTent(coord.xyz, bias, 3))
UNITY_SHADOW_FILTER(PCF5x5Tent, UnityShadowTent(coord.xyz, bias, 5))
UNITY_SHADOW_FILTER(PCF7x7Tent, UnityShadowTent(coord.xyz, bias, 7))
UNITY_SHADOW_FILTER(PCF3x3Gaussian, UnityShadowGaussian3(coord.xyz, bias))
UNITY_SHADOW_FILTER(PCF5x5Gaussian, UnityShadowGaussian5(coord.xyz, bias))
UNITY_SHADOW_FILTER(PCF3x3NoHardwareSupport, UnityShadowBox(coord.xyz, bias))

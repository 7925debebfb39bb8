// Steps of URP's own post-processing that custom effects borrow.
#ifndef UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED
#define UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"

// URP 12 and 14 give `Varyings` different members. An effect gets 14's by including Blit.hlsl first.
#ifndef UNITY_CORE_BLIT_INCLUDED
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"
    #include "Packages/com.unity.render-pipelines.universal/Shaders/Utils/Fullscreen.hlsl"
#endif

#ifdef _USE_FAST_SRGB_LINEAR_CONVERSION
    #define GetSRGBToLinear FastSRGBToLinear
    #define GetLinearToSRGB FastLinearToSRGB
#else
    #define GetSRGBToLinear SRGBToLinear
    #define GetLinearToSRGB LinearToSRGB
#endif

#if defined(_TONEMAP_ACES)
    #define GetLuminance AcesLuminance
float3 ApplyTonemap(float3 color) { return saturate(AcesTonemap(unity_to_ACES(color))); }
#elif defined(_TONEMAP_NEUTRAL)
    #define GetLuminance Luminance
float3 ApplyTonemap(float3 color) { return saturate(NeutralTonemap(color)); }
#else
    #define GetLuminance Luminance
float3 ApplyTonemap(float3 color) { return saturate(color); }
#endif

float3 ApplyVignette(float3 color, float2 uv, float2 center, float intensity, float roundness, float softness, float3 tint)
{
    float2 arm = intensity * float2(roundness, 1.0) * (uv - center);
    return color * lerp(tint, 1.0, pow(saturate(1.0 - dot(arm, arm)), softness));
}

// Grain shows most in the dark, as far as `response` says.
float3 ApplyGrain(float3 color, float2 uv, Texture2D grain, SamplerState state, float intensity, float response, float2 scale, float2 offset)
{
    float noise = 2.0 * grain.Sample(state, scale * uv + offset).a - 1.0;
    return color * (1.0 + intensity * noise * (1.0 - response * sqrt(Luminance(color))));
}

#endif

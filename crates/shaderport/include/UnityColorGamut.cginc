// From the scene's colours to those of a display, and back. Include UnityCG.cginc first.
#ifndef UNITY_COLOR_GAMUT_INCLUDED
#define UNITY_COLOR_GAMUT_INCLUDED

// The values of Unity's ColorGamut enum
#define kColorGamutSRGB 0
#define kColorGamutRec709 1
#define kColorGamutRec2020 2
#define kColorGamutDisplayP3 3
#define kColorGamutHDR10 4
#define kColorGamutDolbyHDR 5
#define kColorGamutP3D65G22 6

#define kReferenceLuminanceWhiteForRec709 80

// Between sets of primaries
static const float3x3 Rec709ToRec2020 = float3x3(
    0.627402, 0.329292, 0.043306, 0.069095, 0.919544, 0.01136, 0.016394, 0.088028, 0.895578);
static const float3x3 Rec2020ToRec709 = float3x3(
    1.660496, -0.587656, -0.07284, -0.124547, 1.132895, -0.008348, -0.018154, -0.100597, 1.118751);
static const float3x3 Rec709ToP3D65Mat = float3x3(
    0.822462, 0.177538, 0.0, 0.033194, 0.966806, 0.0, 0.017083, 0.072397, 0.91052);
static const float3x3 P3D65MatToRec709 = float3x3(
    1.22494, -0.22494, 0.0, -0.042056, 1.042056, 0.0, -0.019637, -0.078636, 1.098273);

// Transfer curves

float3 LinearToSRGB(float3 light)
{
    return light >= 0.0031308 ? pow(abs(light), 1.0 / 2.4) * 1.055 - 0.055 : light * 12.92;
}

float3 SRGBToLinear(float3 signal)
{
    return signal >= 0.04045 ? pow(abs(signal + 0.055) / 1.055, 2.4) : signal / 12.92;
}

float3 LinearToGamma22(float3 light)
{
    return pow(abs(light), 1.0 / 2.2);
}

float3 Gamma22ToLinear(float3 signal)
{
    return pow(abs(signal), 2.2);
}

// SMPTE ST 2084, where a light of 1 is 10,000 nits
#define PQ_M1 0.1593017578125
#define PQ_M2 78.84375
#define PQ_C1 0.8359375
#define PQ_C2 18.8515625
#define PQ_C3 18.6875

float3 LinearToST2084(float3 light)
{
    float3 y = pow(abs(light), PQ_M1);
    return pow((y * PQ_C2 + PQ_C1) / (y * PQ_C3 + 1.0), PQ_M2);
}

float3 ST2084ToLinear(float3 signal)
{
    float3 e = pow(abs(signal), 1.0 / PQ_M2);
    return pow(max(e - PQ_C1, 0.0) / (PQ_C2 - e * PQ_C3), 1.0 / PQ_M1);
}

// A whole display. `paperWhite` and `brightest` are in nits.

#define UNITY_EACH_CHANNEL(curve, color) float3(curve(color.r), curve(color.g), curve(color.b))

float3 SimpleHDRDisplayToneMapAndOETF(float3 scene, int gamut, bool sceneIsGamma, float paperWhite, float brightest)
{
    float3 light = sceneIsGamma || IsGammaSpace() ? UNITY_EACH_CHANNEL(GammaToLinearSpaceExact, scene) : scene;
    if (gamut == kColorGamutHDR10)
        return LinearToST2084(mul(Rec709ToRec2020, light) * paperWhite / 10000.0);
    if (gamut == kColorGamutP3D65G22)
        return LinearToGamma22(mul(Rec709ToP3D65Mat, light) * paperWhite / brightest);
    if (gamut == kColorGamutSRGB)
        return IsGammaSpace() ? light : LinearToSRGB(light);
    return light * paperWhite / kReferenceLuminanceWhiteForRec709;
}

float3 InverseSimpleHDRDisplayToneMapAndOETF(float3 signal, int gamut, bool sceneIsGamma, float paperWhite, float brightest)
{
    float3 light = signal * kReferenceLuminanceWhiteForRec709 / paperWhite;
    if (gamut == kColorGamutHDR10)
        light = mul(Rec2020ToRec709, ST2084ToLinear(signal) * 10000.0 / paperWhite);
    if (gamut == kColorGamutP3D65G22)
        light = mul(P3D65MatToRec709, Gamma22ToLinear(signal) * brightest / paperWhite);
    if (gamut == kColorGamutSRGB)
        light = IsGammaSpace() ? signal : SRGBToLinear(signal);
    return sceneIsGamma || IsGammaSpace() ? UNITY_EACH_CHANNEL(LinearToGammaSpaceExact, light) : light;
}

#endif

// What the code of an exported graph expects, whatever its pipeline.
// The pipeline's ShaderGraphFunctions.hlsl supplies the scene, and includes this file last.
#ifndef UNITY_GRAPHFUNCTIONS_INCLUDED
#define UNITY_GRAPHFUNCTIONS_INCLUDED

#ifndef BUILTIN_TARGET_API
    #ifdef UNITY_COLORSPACE_GAMMA
bool IsGammaSpace() { return true; }
    #else
bool IsGammaSpace() { return false; }
    #endif
#endif

// `flip` is _ProjectionParams.x.
float4 ComputeScreenPos(float4 positionCS, float flip)
{
    return float4(0.5 * (positionCS.xy * float2(1.0, flip) + positionCS.w), positionCS.zw);
}

// Colour keys are (r, g, b, time) and alpha keys (alpha, time). Type 0 blends; type 1 steps.
struct Gradient
{
    int type;
    int colorsLength;
    int alphasLength;
    float4 colors[8];
    float2 alphas[8];
};

Gradient NewGradient(
    int type, int colorCount, int alphaCount,
    float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5, float4 c6, float4 c7,
    float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7)
{
    Gradient gradient = { type, colorCount, alphaCount, c0, c1, c2, c3, c4, c5, c6, c7, a0, a1, a2, a3, a4, a5, a6,
        a7 };
    return gradient;
}

#endif

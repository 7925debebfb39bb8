// For the winds of TerrainEngine.cginc and SpeedTreeWind.cginc.
#ifndef UNITY_INTERNAL_TRIANGLE_WAVE_INCLUDED
#define UNITY_INTERNAL_TRIANGLE_WAVE_INCLUDED

// 0 at whole numbers, 1 halfway between them.
float4 TriangleWave(float4 phase)
{
    return abs(2.0 * frac(phase + 0.5) - 1.0);
}

#endif

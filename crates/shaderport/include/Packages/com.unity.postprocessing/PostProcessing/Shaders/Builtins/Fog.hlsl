// Fog applied after the fact, from the depth texture.
#ifndef UNITY_POSTFX_FOG
#define UNITY_POSTFX_FOG

float4 _FogColor;
float3 _FogParams;
#define FOG_DENSITY _FogParams.x
#define FOG_START _FogParams.y
#define FOG_END _FogParams.z

float ComputeFogDistance(float depth01) { return depth01 * _ProjectionParams.z - _ProjectionParams.y; }

// How much of the surface shows.
#if defined(FOG_LINEAR)
float ComputeFog(float depth) { return saturate((depth - FOG_END) / (FOG_START - FOG_END)); }
#elif defined(FOG_EXP)
float ComputeFog(float depth) { return min(exp2(-depth * FOG_DENSITY), 1.0); }
#else
float ComputeFog(float depth) { return exp2(-depth * depth * FOG_DENSITY * FOG_DENSITY); }
#endif

#endif

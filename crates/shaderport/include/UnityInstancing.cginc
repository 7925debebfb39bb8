// GPU instancing in the built-in pipeline.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

#include "UnityShaderUtilities.cginc"
#include "Internal/Instancing.cginc"

#ifdef UNITY_INSTANCING_ENABLED
// UnityObjectToClipPos was defined before unity_ObjectToWorld came to mean the instance's matrix.
float4 UnityObjectToClipPosInstanced(float3 position)
{
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1.0)));
}
#define UnityObjectToClipPos UnityObjectToClipPosInstanced
#endif

#endif

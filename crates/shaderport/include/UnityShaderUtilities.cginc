// Every CGPROGRAM includes this file.
#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED

#include "UnityShaderVariables.cginc"

// A float4 argument loses its w, as it does in Unity.
float4 UnityObjectToClipPos(float3 position)
{
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1.0)));
}

// Without stereo, the form for 360-degree capture is the same.
#define UnityObjectToClipPosODS UnityObjectToClipPos

#endif

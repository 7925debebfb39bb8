// How finely to divide a triangle. A float4 of factors has the edges opposite each corner, then the inside.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED

#include "UnityShaderVariables.cginc"

float4 UnityTessFactorsOfEdges(float3 edges)
{
    return float4(edges, (edges.x + edges.y + edges.z) / 3.0);
}

// By distance from the camera

float UnityCalcDistanceTessFactor(float4 vertex, float nearest, float farthest, float most)
{
    float away = distance(mul(unity_ObjectToWorld, vertex).xyz, _WorldSpaceCameraPos);
    return most * clamp((farthest - away) / (farthest - nearest), 0.01, 1.0);
}

float4 UnityCalcTriEdgeTessFactors(float3 corners)
{
    return UnityTessFactorsOfEdges(0.5 * (corners.yzx + corners.zxy));
}

float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float nearest, float farthest, float most)
{
    return UnityCalcTriEdgeTessFactors(float3(
        UnityCalcDistanceTessFactor(a, nearest, farthest, most),
        UnityCalcDistanceTessFactor(b, nearest, farthest, most),
        UnityCalcDistanceTessFactor(c, nearest, farthest, most)));
}

// By an edge's length on the screen

float UnityCalcEdgeTessFactor(float3 start, float3 end, float pixels)
{
    float away = distance(0.5 * (start + end), _WorldSpaceCameraPos);
    return max(distance(start, end) / away * _ScreenParams.y / pixels, 1.0);
}

float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float pixels)
{
    float3 worldA = mul(unity_ObjectToWorld, a).xyz;
    float3 worldB = mul(unity_ObjectToWorld, b).xyz;
    float3 worldC = mul(unity_ObjectToWorld, c).xyz;
    return UnityTessFactorsOfEdges(float3(
        UnityCalcEdgeTessFactor(worldB, worldC, pixels),
        UnityCalcEdgeTessFactor(worldC, worldA, pixels),
        UnityCalcEdgeTessFactor(worldA, worldB, pixels)));
}

// Leaving out what the camera cannot see

float UnityDistanceFromPlane(float3 position, float4 plane)
{
    return dot(position, plane.xyz) + plane.w;
}

// Is the whole triangle more than `margin` beyond one of the view's four sides?
bool UnityWorldViewFrustumCull(float3 a, float3 b, float3 c, float margin)
{
    bool outside = false;
    for (int side = 0; side < 4; side++)
    {
        float4 plane = unity_CameraWorldClipPlanes[side];
        outside = outside || all(mul(float3x3(a, b, c), plane.xyz) + plane.w <= -margin);
    }
    return outside;
}

float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float pixels, float margin)
{
    bool hidden = UnityWorldViewFrustumCull(
        mul(unity_ObjectToWorld, a).xyz, mul(unity_ObjectToWorld, b).xyz, mul(unity_ObjectToWorld, c).xyz, margin);
    return hidden ? 0.0 : UnityEdgeLengthBasedTess(a, b, c, pixels);
}

#endif

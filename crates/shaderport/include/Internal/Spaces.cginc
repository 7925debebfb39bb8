// Part of UnityCG.cginc: between object, world, view and clip space.

float4 UnityWorldToClipPos(float3 position)
{
    return mul(unity_MatrixVP, float4(position, 1.0));
}

float4 UnityViewToClipPos(float3 position)
{
    return mul(glstate_matrix_projection, float4(position, 1.0));
}

float3 UnityWorldToViewPos(float3 position)
{
    return mul(unity_MatrixV, float4(position, 1.0)).xyz;
}

float3 UnityObjectToViewPos(float3 position)
{
    return mul(unity_MatrixV, mul(unity_ObjectToWorld, float4(position, 1.0))).xyz;
}

float3 UnityObjectToWorldDir(float3 direction)
{
    return normalize(mul(unity_ObjectToWorld, float4(direction, 0.0)).xyz);
}

float3 UnityWorldToObjectDir(float3 direction)
{
    return normalize(mul(unity_WorldToObject, float4(direction, 0.0)).xyz);
}

// The inverse transpose keeps a normal square to its surface under any scale.
float3 UnityObjectToWorldNormal(float3 normal)
{
#ifdef UNITY_ASSUME_UNIFORM_SCALING
    return UnityObjectToWorldDir(normal);
#else
    return normalize(mul(float4(normal, 0.0), unity_WorldToObject).xyz);
#endif
}

float2 TransformViewToProjection(float2 offset)
{
    return mul(glstate_matrix_projection, float4(offset, 0.0, 0.0)).xy;
}

float3 TransformViewToProjection(float3 offset)
{
    return mul(glstate_matrix_projection, float4(offset, 0.0)).xyz;
}

// Towards the camera; not normalised.
float3 UnityWorldSpaceViewDir(float3 worldPos)
{
    return _WorldSpaceCameraPos - worldPos;
}

float3 WorldSpaceViewDir(float4 vertex)
{
    return _WorldSpaceCameraPos - mul(unity_ObjectToWorld, vertex).xyz;
}

float3 ObjSpaceViewDir(float4 vertex)
{
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1.0)).xyz - vertex.xyz;
}

// These read the vertex shader's input, which must be called `v`.
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))

// Declares `binormal`, and `rotation` from object to tangent space.
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

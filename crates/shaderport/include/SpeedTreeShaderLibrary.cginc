// Vertex helpers of SpeedTree 8.
#ifndef SPEEDTREE_LIBRARY_INCLUDED
#define SPEEDTREE_LIBRARY_INCLUDED

#include "Internal/SpeedTreeShared.cginc"

float3 TransformWindVectorFromWorldToLocalSpace(float3 worldWind)
{
    float3 wind = UnityIntoTree(worldWind);
    return length(wind) > 0.00001 ? normalize(wind) : wind;
}

// Turns a leaf card, which is modelled lying flat, to face the camera.
float3 DoLeafFacing(float3 position, float3 anchor)
{
    float3 offset = position - anchor;
    float3x3 axes = transpose((float3x3)unity_ObjectToWorld);
    float3 scale = float3(length(axes[0]), length(axes[1]), length(axes[2]));
    float4 world = mul(unity_MatrixInvV, float4(offset.x, -offset.z, offset.y, 0.0));
    return anchor + length(offset) * normalize(scale * mul(unity_WorldToObject, world).xyz);
}

// A billboard is several cards. Each fades out as it turns from the camera, and is then collapsed.
void BillboardSeamCrossfade(inout appdata_full v, float3 treePos)
{
    bool isTop = v.texcoord.z > 0.5;
    float3 toCamera = UnityWorldToObjectDir(_WorldSpaceCameraPos - treePos);
    float facing = max(dot(v.normal, toCamera), dot(v.normal, UNITY_MATRIX_IT_MV[2].xyz));
    float opacity = (facing * facing) * (facing * facing) + (isTop ? 0.38 : 0.18);
    v.color = float4(1.0, 1.0, 1.0, saturate(opacity));
    if (opacity < 0.3333)
        v.vertex.xyz = 0.0;

    // Normals lean towards the camera, so that neighbouring cards are lit alike.
    float3 up = v.tangent.w * cross(v.normal, v.tangent.xyz);
    v.normal = normalize(isTop ? v.normal + toCamera : cross(up, cross(toCamera, up)));
}

#endif

// SpeedTree 7's billboards: an upright card that shows the picture taken from the nearest angle.
#ifndef SPEEDTREE_BILLBOARD_COMMON_INCLUDED
#define SPEEDTREE_BILLBOARD_COMMON_INCLUDED

#define SPEEDTREE_ALPHATEST
#include "SpeedTreeCommon.cginc"

float3 unity_BillboardNormal, unity_BillboardTangent;
float4 unity_BillboardCameraParams;
#define unity_BillboardCameraPosition unity_BillboardCameraParams.xyz
#define unity_BillboardCameraXZAngle unity_BillboardCameraParams.w

float4 unity_BillboardInfo; // the number of pictures, and pictures for each radian
float4 unity_BillboardSize; // width, height and bottom
float4 unity_BillboardImageTexCoords[16]; // each picture's corner and size; one on its side has a negative size

struct SpeedTreeBillboardData
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1; // the tree's width, height, rotation and wind time
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

void SpeedTreeBillboardVert(inout SpeedTreeBillboardData v, out Input o)
{
    float3 treePos = UnityTreePosition() + v.vertex.xyz;
#ifdef BILLBOARD_FACE_CAMERA_POS
    float2 toCamera = normalize((unity_BillboardCameraPosition - treePos).xz);
    v.normal = float3(toCamera.x, 0.0, toCamera.y);
    v.tangent = float4(-toCamera.y, 0.0, toCamera.x, -1.0);
    float angle = atan2(toCamera.y, toCamera.x) + (toCamera.y < 0.0 ? UNITY_TWO_PI : 0.0);
#else
    v.normal = unity_BillboardNormal;
    v.tangent = float4(unity_BillboardTangent, -1.0);
    float angle = unity_BillboardCameraXZAngle;
#endif

    float2 corner = v.texcoord1.xy * float2(
        (v.texcoord.x - 0.5) * unity_BillboardSize.x, v.texcoord.y * unity_BillboardSize.y + unity_BillboardSize.z);
    float3 offset = v.tangent.xyz * corner.x + float3(0.0, corner.y, 0.0);
#ifdef ENABLE_WIND
    if (_WindEnabled * _WindQuality > 0.0)
        offset = GlobalWind(offset, treePos, true, _ST_WindVector.xyz, v.texcoord1.w);
#endif
    v.vertex = float4(v.vertex.xyz + offset, 1.0);

    float nearest = floor(0.5 + (angle + v.texcoord1.z) * unity_BillboardInfo.y);
    float4 picture = unity_BillboardImageTexCoords[(int)fmod(nearest, unity_BillboardInfo.x)];
    o = (Input)0;
    o.color = _Color;
    o.mainTexUV = picture.xy + picture.zw * (picture.w < 0.0 ? -v.texcoord.yx : v.texcoord);
#ifdef EFFECT_HUE_VARIATION
    o.HueVariationAmount = saturate(_HueVariation.a * frac(dot(treePos, 1.0)));
#endif
}

#endif

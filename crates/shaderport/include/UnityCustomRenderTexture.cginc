// The vertex shaders of a Custom Render Texture. An update draws six vertices, with no mesh, for each zone.
#ifndef UNITY_CUSTOM_TEXTURE_INCLUDED
#define UNITY_CUSTOM_TEXTURE_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

#define kCustomTextureBatchSize 16

// The zones. A size's w is the zone's rotation in degrees.
float4 CustomRenderTextureCenters[kCustomTextureBatchSize];
float4 CustomRenderTextureSizesAndRotations[kCustomTextureBatchSize];
float CustomRenderTexturePrimitiveIDs[kCustomTextureBatchSize];

float4 CustomRenderTextureParameters;
#define CustomRenderTextureUpdateSpace CustomRenderTextureParameters.x
#define CustomRenderTexture3DTexcoordW CustomRenderTextureParameters.y
#define CustomRenderTextureIs3D CustomRenderTextureParameters.z

float4 _CustomRenderTextureInfo;
#define _CustomRenderTextureWidth _CustomRenderTextureInfo.x
#define _CustomRenderTextureHeight _CustomRenderTextureInfo.y
#define _CustomRenderTextureDepth _CustomRenderTextureInfo.z
#define _CustomRenderTexture3DSlice _CustomRenderTextureInfo.w
#define _CustomRenderTextureCubeFace _CustomRenderTextureInfo.w

// What the last update drew
sampler2D _SelfTexture2D;
sampler3D _SelfTexture3D;
samplerCUBE _SelfTextureCube;

float2 CustomRenderTextureRotate2D(float2 position, float angle)
{
    return position * cos(angle) + float2(-position.y, position.x) * sin(angle);
}

// Faces go +X, -X, +Y, -Y, +Z, -Z.
float3 CustomRenderTextureComputeCubeDirection(float2 uv)
{
    float2 p = 2.0 * uv - 1.0;
    int face = _CustomRenderTextureCubeFace;
    float side = face % 2 == 0 ? 1.0 : -1.0;
    if (face < 2)
        return normalize(float3(side, -p.y, -side * p.x));
    if (face < 4)
        return normalize(float3(p.x, side, side * p.y));
    return normalize(float3(side * p.x, -p.y, side));
}

// Updating

struct appdata_customrendertexture
{
    uint vertexID : SV_VertexID;
};

struct v2f_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 localTexcoord : TEXCOORD0; // within the zone
    float3 globalTexcoord : TEXCOORD1; // within the texture
    uint primitiveID : TEXCOORD2;
    float3 direction : TEXCOORD3;
};

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_customrendertexture v)
{
    uint zone = v.vertexID / 6 % kCustomTextureBatchSize;
    // Bit n of each mask is that coordinate of corner n.
    float2 corner = (uint2(0x2C, 0x26) >> (v.vertexID % 6)) & 1;

    // x and y are wanted as fractions of the texture, z in slices.
    float3 unit = CustomRenderTextureUpdateSpace > 0.0
        ? float3(1.0 / _CustomRenderTextureInfo.xy, 1.0)
        : float3(1.0, 1.0, _CustomRenderTextureDepth);
    float3 centre = CustomRenderTextureCenters[zone].xyz * unit;
    float3 size = CustomRenderTextureSizesAndRotations[zone].xyz * unit;
    float angle = radians(CustomRenderTextureSizesAndRotations[zone].w);
    float2 offset = float2(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y) * size.xy;
    float2 position = 2.0 * centre.xy - 1.0 + CustomRenderTextureRotate2D(offset, angle);

    // A zone that misses this slice is moved out of sight.
    float slice = _CustomRenderTexture3DSlice - trunc(centre.z - 0.5 * size.z);
    if (CustomRenderTextureIs3D > 0.0 && (slice < 0.0 || slice >= trunc(size.z)))
        position = 1000.0;

    float2 uv = 0.5 + position * float2(0.5, -0.5);
    v2f_customrendertexture o;
    o.vertex = float4(position, UNITY_NEAR_CLIP_VALUE, 1.0);
    o.localTexcoord = float3(corner, CustomRenderTexture3DTexcoordW);
    o.globalTexcoord = float3(uv, CustomRenderTexture3DTexcoordW);
    o.direction = CustomRenderTextureComputeCubeDirection(uv);
    o.primitiveID = asuint(CustomRenderTexturePrimitiveIDs[zone]);
    return o;
}

// Filling for the first time

struct appdata_init_customrendertexture
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct v2f_init_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 texcoord : TEXCOORD0;
    float3 direction : TEXCOORD1;
};

v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_init_customrendertexture v)
{
    v2f_init_customrendertexture o = {
        UnityObjectToClipPos(v.vertex.xyz),
        float3(v.texcoord, CustomRenderTexture3DTexcoordW),
        CustomRenderTextureComputeCubeDirection(v.texcoord)
    };
    return o;
}

#endif

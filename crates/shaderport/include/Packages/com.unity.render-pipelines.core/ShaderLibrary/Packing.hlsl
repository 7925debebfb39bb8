// Normals, colours and integers as texels.
#ifndef UNITY_PACKING_INCLUDED
#define UNITY_PACKING_INCLUDED

#include "Internal/Formulas.cginc"

// Normal maps. The scale flattens or deepens the bumps, and the result is not normalised again.

float3 UnpackNormalRGBNoScale(float4 texel) { return 2.0 * texel.rgb - 1.0; }

float3 UnpackNormalRGB(float4 texel, float scale = 1.0)
{
    return UnpackNormalRGBNoScale(texel) * float3(scale, scale, 1.0);
}

// The floor on z keeps a flattened normal from having no length.
float3 UnpackNormalAG(float4 texel, float scale = 1.0)
{
    float3 normal = UnityNormalFromXY(2.0 * texel.ag - 1.0);
    return float3(scale * normal.xy, max(normal.z, 1e-16));
}

// x is in red or in alpha, and the other of the two is 1.
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1.0)
{
    return UnpackNormalAG(float4(texel.rgb, texel.r * texel.a), scale);
}

#ifdef UNITY_NO_DXT5nm
float3 UnpackNormalScale(float4 texel, float scale) { return UnpackNormalRGB(texel, scale); }
#else
float3 UnpackNormalScale(float4 texel, float scale)
{
    return UnpackNormalAG(float4(texel.rgb, texel.r * texel.a), scale);
}
#endif
float3 UnpackNormal(float4 texel) { return UnpackNormalScale(texel, 1.0); }

// Unit vectors on an octahedron, unfolded into the square from -1 to 1

float2 PackNormalOctQuadEncode(float3 normal)
{
    float3 onOctahedron = normal / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-6);
    return onOctahedron.xy + (2.0 * step(0.0, onOctahedron.xy) - 1.0) * max(-onOctahedron.z, 0.0);
}

float3 UnpackNormalOctQuadEncode(float2 square)
{
    float z = 1.0 - abs(square.x) - abs(square.y);
    return normalize(float3(square + (2.0 * step(0.0, square) - 1.0) * min(z, 0.0), z));
}

// The upper half alone, turned by 45 degrees to fill the square.
float2 PackNormalHemiOctEncode(float3 normal)
{
    return (normal.x + float2(normal.y, -normal.y)) / (abs(normal.x) + abs(normal.y) + abs(normal.z));
}

float3 UnpackNormalHemiOctEncode(float2 square)
{
    float2 xy = 0.5 * (square.x + float2(square.y, -square.y));
    return normalize(float3(xy, 1.0 - abs(xy.x) - abs(xy.y)));
}

float3 PackNormalMaxComponent(float3 normal)
{
    return 0.5 + 0.5 * normal / Max3(abs(normal.x), abs(normal.y), abs(normal.z));
}

float3 UnpackNormalMaxComponent(float3 texel) { return normalize(texel - 0.5); }

// Integers in a channel that runs from 0 to 1

float PackInt(uint value, uint bits) { return saturate(value / float((1u << bits) - 1u)); }
uint UnpackInt(float channel, uint bits) { return uint(0.5 + channel * float((1u << bits) - 1u)); }
float PackByte(uint value) { return PackInt(value, 8u); }
uint UnpackByte(float channel) { return UnpackInt(channel, 8u); }
float PackShort(uint value) { return PackInt(value, 16u); }
uint UnpackShort(float channel) { return UnpackInt(channel, 16u); }
uint PackFloatToUInt(float channel, uint offset, uint bits) { return UnpackInt(channel, bits) << offset; }

float UnpackUIntToFloat(uint word, uint offset, uint bits)
{
    return PackInt(BitFieldExtract(word, offset, bits), bits);
}

// Several channels

float4 UnpackFromR8G8B8A8(uint word) { return ((word >> uint4(0, 8, 16, 24)) & 255u) / 255.0; }

float4 UnpackFromR10G10B10A2(uint word)
{
    return ((word >> uint4(0, 10, 20, 30)) & 1023u) / float4(1023, 1023, 1023, 3);
}

uint PackToR10G10B10A2(float4 color)
{
    uint4 fields = uint4(0.5 + color * float4(1023, 1023, 1023, 3)) << uint4(0, 10, 20, 30);
    return fields.r | fields.g | fields.b | fields.a;
}

float2 PackFloatToR8G8(float value) { return ((UnpackShort(value) >> uint2(0, 8)) & 255u) / 255.0; }
float UnpackFloatFromR8G8(float2 bytes) { return PackShort(UnpackByte(bytes.x) + 256u * UnpackByte(bytes.y)); }

// Two 12-bit values: their low bytes, then both high nibbles in the third byte.
float3 PackFloat2To888(float2 values)
{
    uint2 steps = uint2(4095.5 * values);
    return float3(steps % 256u, steps.x / 256u + steps.y / 256u * 16u) / 255.0;
}

float2 Unpack888ToFloat2(float3 texel)
{
    uint3 bytes = uint3(255.5 * texel);
    return (bytes.xy + 256u * uint2(bytes.z % 16u, bytes.z / 16u)) / 4095.0;
}

#endif

// How the normals texture and the G-buffer hold a normal: as it is, or as 24 bits of an octahedral map.
#ifndef SHADERPORT_URP_STORED_NORMALS
#define SHADERPORT_URP_STORED_NORMALS

#include "Core.hlsl"

#ifdef _GBUFFER_NORMALS_OCT
float3 EncodeStoredNormal(float3 normal)
{
    return PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normal)));
}

float3 DecodeStoredNormal(float3 stored) { return UnpackNormalOctQuadEncode(2.0 * Unpack888ToFloat2(stored) - 1.0); }
#else
    #define EncodeStoredNormal(normal) (normal)
    #define DecodeStoredNormal(stored) (stored)
#endif

#endif

// A texel of the 2D renderer's normals texture.
#ifndef NORMALS_RENDERING_PASS
#define NORMALS_RENDERING_PASS

float4 NormalsRenderingShared(float4 color, float3 normalTS, float3 tangent, float3 bitangent, float3 normal)
{
    return float4(0.5 + 0.5 * mul(normalTS, float3x3(tangent, bitangent, normal)), color.a);
}

#endif

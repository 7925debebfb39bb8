// A graph's normals.
#ifndef SG_DEPTH_NORMALS_PASS_INCLUDED
#define SG_DEPTH_NORMALS_PASS_INCLUDED

#include "GraphPass.hlsl"

float4 frag(PackedVaryings packed SHADERPORT_LAYERS_TARGET) : SV_Target
{
    SHADERPORT_RUN_GRAPH(packed)
    SHADERPORT_WRITE_LAYERS
    return NormalsTexel(GraphNormal(pixel, graph));
}

#endif

// A graph, for the lightmap baker.
#ifndef SG_LIT_META_INCLUDED
#define SG_LIT_META_INCLUDED

#include "GraphPass.hlsl"

float4 frag(PackedVaryings packed) : SV_Target
{
    SHADERPORT_RUN_GRAPH(packed)
    return BakerOutput(graph.BaseColor, graph.Emission);
}

#endif

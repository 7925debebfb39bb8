// An unlit graph's forward pass.
#define SHADERPORT_GRAPH_BLENDS
#include "GraphPass.hlsl"

float4 frag(PackedVaryings packed SHADERPORT_LAYERS_TARGET) : SV_Target
{
    SHADERPORT_RUN_GRAPH(packed)
    SHADERPORT_WRITE_LAYERS
    return float4(UnlitColor(AlphaModulate(graph.BaseColor, alpha), pixel.positionCS),
        OutputAlpha(alpha, SHADERPORT_GRAPH_SURFACE_TYPE));
}

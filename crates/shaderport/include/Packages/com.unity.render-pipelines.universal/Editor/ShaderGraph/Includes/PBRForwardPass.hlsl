// A lit graph's forward pass.
#define SHADERPORT_GRAPH_BLENDS
#include "GraphPass.hlsl"

float4 frag(PackedVaryings packed SHADERPORT_LAYERS_TARGET) : SV_Target
{
    SHADERPORT_RUN_GRAPH(packed)
    SHADERPORT_WRITE_LAYERS
    InputData input;
    SurfaceData surface;
    ReadLitGraph(pixel, graph, alpha, input, surface);
    float4 lit = UniversalFragmentPBR(input, surface);
    return float4(MixFog(lit.rgb, input.fogCoord), OutputAlpha(lit.a, SHADERPORT_GRAPH_SURFACE_TYPE));
}

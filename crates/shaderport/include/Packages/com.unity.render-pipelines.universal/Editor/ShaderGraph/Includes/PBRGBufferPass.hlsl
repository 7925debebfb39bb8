// A lit graph's deferred pass.
#define SHADERPORT_GRAPH_BLENDS
#include "GraphPass.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UnityGBuffer.hlsl"

FragmentOutput frag(PackedVaryings packed)
{
    SHADERPORT_RUN_GRAPH(packed)
    InputData input;
    SurfaceData surface;
    ReadLitGraph(pixel, graph, alpha, input, surface);
    return PhysicalSurfaceToGBuffer(input, surface);
}

// An unlit graph's deferred pass.
#include "GraphPass.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UnityGBuffer.hlsl"

FragmentOutput frag(PackedVaryings packed)
{
    SHADERPORT_RUN_GRAPH(packed)
    return UnlitColorToGBuffer(UnlitColor(AlphaModulate(graph.BaseColor, alpha), pixel.positionCS), pixel.normalWS);
}

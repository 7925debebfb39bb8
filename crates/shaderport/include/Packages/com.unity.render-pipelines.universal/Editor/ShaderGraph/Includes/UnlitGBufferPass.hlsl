// An unlit graph's deferred pass.
#include "GraphPass.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UnityGBuffer.hlsl"

FragmentOutput frag(PackedVaryings packed)
{
    SHADERPORT_RUN_GRAPH(packed)
    InputData input = (InputData)0;
    input.normalWS = normalize(pixel.normalWS);
    input.shadowMask = 1.0;
    SurfaceData surface = PlainSurface(UnlitColor(AlphaModulate(graph.BaseColor, alpha), pixel.positionCS), alpha);
    return SurfaceDataToGbuffer(surface, input, 0.0, kLightingInvalid);
}

// A graph's shadow.
#ifndef SG_SHADOW_PASS_INCLUDED
#define SG_SHADOW_PASS_INCLUDED

#include "GraphPass.hlsl"

float4 frag(PackedVaryings packed) : SV_Target
{
    SHADERPORT_RUN_GRAPH(packed)
    return 0.0;
}

#endif

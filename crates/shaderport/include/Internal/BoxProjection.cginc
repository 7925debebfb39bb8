// For both render pipelines.
#ifndef UNITY_INTERNAL_BOX_PROJECTION_INCLUDED
#define UNITY_INTERNAL_BOX_PROJECTION_INCLUDED

// Follows a reflection to the wall of a probe's box, and gives that point as the probe sees it.
// `probe.w` is positive for probes that ask for this.
float3 BoxProjectedCubemapDirection(float3 reflection, float3 worldPos, float4 probe, float4 boxMin, float4 boxMax)
{
    if (probe.w <= 0.0)
        return reflection;
    float3 ray = normalize(reflection);
    float3 walls = ray > 0.0 ? boxMax.xyz : boxMin.xyz;
    float3 reach = (walls - worldPos) / ray;
    return worldPos - probe.xyz + ray * min(min(reach.x, reach.y), reach.z);
}

#endif

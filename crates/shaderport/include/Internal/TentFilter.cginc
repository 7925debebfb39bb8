// A tent filter made of bilinear taps, for both render pipelines.
#ifndef UNITY_INTERNAL_TENT_FILTER_INCLUDED
#define UNITY_INTERNAL_TENT_FILTER_INCLUDED

// The share of a tent that lies below `x`. The tent is centred on 0 and reaches `radius` each way.
float2 UnityTentShareBelow(float2 x, float radius)
{
    float2 t = clamp(x / radius, -1.0, 1.0);
    return 0.5 + t - 0.5 * t * abs(t);
}

// One tap covers two texels along each axis, so a tent `size` texels wide (3, 5 or 7) takes
// (size + 1) / 2 taps each way. `centre` and the result's xy are in texels; z is the tap's weight.
float3 UnityTentTap(float2 centre, float size, float2 tap)
{
    float radius = 0.5 * size;
    float2 start = floor(centre + 0.5) - (radius + 0.5) + 2.0 * tap;
    float2 before = UnityTentShareBelow(start - centre, radius);
    float2 between = UnityTentShareBelow(start + 1.0 - centre, radius);
    float2 after = UnityTentShareBelow(start + 2.0 - centre, radius);
    float2 weight = after - before;
    return float3(start + 0.5 + (after - between) / weight, weight.x * weight.y);
}

#endif

// A sprite's material at one pixel.
#ifndef SURFACE_DATA_2D_INCLUDED
#define SURFACE_DATA_2D_INCLUDED

struct SurfaceData2D
{
    float3 albedo;
    float alpha;
    float4 mask;
    float3 normalTS;
};

void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, float3 normalTS, out SurfaceData2D surface)
{
    SurfaceData2D filled = { albedo, alpha, mask, normalTS };
    surface = filled;
}

void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, out SurfaceData2D surface)
{
    InitializeSurfaceData(albedo, alpha, mask, float3(0, 0, 1), surface);
}

void InitializeSurfaceData(float3 albedo, float alpha, out SurfaceData2D surface)
{
    InitializeSurfaceData(albedo, alpha, float4(1, 1, 1, 1), surface);
}

#endif

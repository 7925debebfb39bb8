// For showing a brush on a terrain. A paint context is the rectangle of terrain under the brush;
// each space below is given as the steps of one of its pixels along x and y, and an offset.
#ifndef TERRAIN_PREVIEW_INCLUDED
#define TERRAIN_PREVIEW_INCLUDED

sampler2D _Heightmap;
float2 _HeightmapUV_PCPixelsX, _HeightmapUV_PCPixelsY, _HeightmapUV_Offset;
float2 _BrushUV_PCPixelsX, _BrushUV_PCPixelsY, _BrushUV_Offset;
float3 _ObjectPos_PCPixelsX, _ObjectPos_PCPixelsY, _ObjectPos_Offset, _ObjectPos_HeightMapSample;
float3 _TerrainObjectToWorldOffset;
float4 _QuadRez; // x: quads in a row, w: pixels in a quad

#define UNITY_FROM_PAINT_CONTEXT(space, pixel) \
    (space##_Offset + pixel.x * space##_PCPixelsX + pixel.y * space##_PCPixelsY)

float2 PaintContextPixelsToHeightmapUV(float2 pixel)
{
    return UNITY_FROM_PAINT_CONTEXT(_HeightmapUV, pixel);
}

float2 PaintContextPixelsToBrushUV(float2 pixel)
{
    return UNITY_FROM_PAINT_CONTEXT(_BrushUV, pixel);
}

float3 PaintContextPixelsToObjectPosition(float2 pixel, float height)
{
    return UNITY_FROM_PAINT_CONTEXT(_ObjectPos, pixel) + height * _ObjectPos_HeightMapSample;
}

float3 TerrainObjectToWorldPosition(float3 position)
{
    return _TerrainObjectToWorldOffset + position;
}

// A grid with no mesh: six vertices for each quad. Bit n of each mask is that coordinate of corner n.
float2 BuildProceduralQuadMeshVertex(uint vertexID)
{
    float quad = vertexID / 6;
    float row = floor((quad + 0.5) / _QuadRez.x);
    float2 corner = (uint2(0x1C, 0x0E) >> (vertexID % 6)) & 1;
    return (float2(round(quad - row * _QuadRez.x), row) + corner) * _QuadRez.w;
}

// A smooth line, `pixels` wide, along the places where `value` equals `level`.
float Stripe(float value, float level, float pixels)
{
    float pixelsAway = abs(value - level) / max(length(float2(ddx(value), ddy(value))), 0.00001);
    return saturate(0.5 + 0.25 * pixels - 0.5 * pixelsAway);
}

#endif

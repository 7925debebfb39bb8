// For brushes that paint on a terrain. A paint context is the rectangle of terrain under the brush.
#ifndef TERRAIN_TOOL_INCLUDED
#define TERRAIN_TOOL_INCLUDED

float4 _PCUVToBrushUVScales; // where the context's two axes point in the brush
float2 _PCUVToBrushUVOffset;

float2 PaintContextUVToBrushUV(float2 uv)
{
    return _PCUVToBrushUVOffset + mul(uv, float2x2(_PCUVToBrushUVScales));
}

float2 PaintContextUVToHeightmapUV(float2 uv)
{
    return uv;
}

#endif

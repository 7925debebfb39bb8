// With one eye, stereo UVs differ from plain ones only by the share of the target that is in use.
#ifndef UNITY_POSTFX_XRLIB
#define UNITY_POSTFX_XRLIB

float _RenderViewportScaleFactor;

float2 TransformStereoScreenSpaceTex(float2 uv, float w) { return _RenderViewportScaleFactor * uv; }
float2 UnityStereoTransformScreenSpaceTex(float2 uv) { return _RenderViewportScaleFactor * saturate(uv); }
float2 UnityStereoClamp(float2 uv) { return clamp(uv, 0.0, _RenderViewportScaleFactor); }
float2 UnityStereoClampScaleOffset(float2 uv, float4 area) { return area.zw + clamp(uv - area.zw, 0.0, area.xy); }
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return tiling.xy * uv + tiling.zw; }
float4 UnityStereoScreenSpaceUVAdjust(float4 uvs, float4 tiling) { return tiling.xyxy * uvs + tiling.zwzw; }
float4 UnityStereoAdjustedTexelSize(float4 size) { return size; }

#endif

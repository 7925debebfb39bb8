// Part of UnityCG.cginc: screen positions and the depth buffer.

#define V2F_SCREEN_TYPE float4

// After division by w, xy runs from 0 to 1 starting at the picture's bottom left.
float4 ComputeScreenPos(float4 clipPos)
{
    return float4(0.5 * (clipPos.xy * float2(1.0, _ProjectionParams.x) + clipPos.w), clipPos.zw);
}

float4 ComputeNonStereoScreenPos(float4 clipPos)
{
    return ComputeScreenPos(clipPos);
}

// A grabbed texture is a raw copy of the target, whichever way up that is.
float4 ComputeGrabScreenPos(float4 clipPos)
{
    return float4(0.5 * (clipPos.xy * float2(1.0, -1.0) + clipPos.w), clipPos.zw);
}

float4 UnityPixelSnap(float4 clipPos)
{
    float2 halfScreen = 0.5 * _ScreenParams.xy;
    float2 pixel = round(clipPos.xy / clipPos.w * halfScreen);
    return float4(pixel / halfScreen * clipPos.w, clipPos.zw);
}

// From a depth buffer value to 0 at the eye and 1 at the far plane.
float Linear01Depth(float depth)
{
    return 1.0 / (depth * _ZBufferParams.x + _ZBufferParams.y);
}

// From a depth buffer value to world units.
float LinearEyeDepth(float depth)
{
    return 1.0 / (depth * _ZBufferParams.z + _ZBufferParams.w);
}

#define DECODE_EYEDEPTH LinearEyeDepth

// The depth texture is a real depth buffer, so no colour has to carry depth.
#define UNITY_TRANSFER_DEPTH(to)
#define UNITY_OUTPUT_DEPTH(from) return 0

// With one eye, the whole screen is that eye's.
#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define UnityStereoClamp(uv, tiling) uv

float2 UnityStereoScreenSpaceUVAdjustInternal(float2 uv, float4 tiling)
{
    return uv * tiling.xy + tiling.zw;
}

float4 UnityStereoScreenSpaceUVAdjustInternal(float4 uvs, float4 tiling)
{
    return uvs * tiling.xyxy + tiling.zwzw;
}

#define UnityStereoScreenSpaceUVAdjust(uv, tiling) UnityStereoScreenSpaceUVAdjustInternal(uv, tiling)

// Fading between levels of detail. The dither pattern comes from the pixel's position alone.
#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(index)
#define UNITY_TRANSFER_DITHER_CROSSFADE(to, vertex)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(to, clipPos)
#ifdef LOD_FADE_CROSSFADE
sampler2D unity_DitherMask;

void UnityApplyDitherCrossFade(float2 pixel)
{
    float threshold = tex2D(unity_DitherMask, 0.25 * pixel).a;
    clip(unity_LODFade.x > 0.0 ? unity_LODFade.x - threshold : unity_LODFade.x + threshold);
}

#define UNITY_APPLY_DITHER_CROSSFADE(pixel) UnityApplyDitherCrossFade(pixel)
#else
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)
#endif

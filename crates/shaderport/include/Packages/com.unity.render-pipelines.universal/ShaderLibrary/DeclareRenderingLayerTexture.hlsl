// The rendering layers of the object at each pixel.
#ifndef UNITY_DECLARE_RENDERING_LAYER_TEXTURE_INCLUDED
#define UNITY_DECLARE_RENDERING_LAYER_TEXTURE_INCLUDED

#include "Core.hlsl"

Texture2D _CameraRenderingLayersTexture;
SamplerState sampler_CameraRenderingLayersTexture;

uint LoadSceneRenderingLayer(uint2 pixel)
{
    return DecodeMeshRenderingLayer(_CameraRenderingLayersTexture.Load(int3(pixel, 0)).x);
}

uint SampleSceneRenderingLayer(float2 uv)
{
    return DecodeMeshRenderingLayer(_CameraRenderingLayersTexture.Sample(sampler_CameraRenderingLayersTexture, uv).x);
}

#endif

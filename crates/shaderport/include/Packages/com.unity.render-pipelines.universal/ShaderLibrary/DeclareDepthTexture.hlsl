// The scene's depth buffer: 1 at the near plane, 0 at the far one.
#ifndef UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED
#define UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED

#include "Core.hlsl"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;
float4 _CameraDepthTexture_TexelSize;

float SampleSceneDepth(float2 uv) { return _CameraDepthTexture.Sample(sampler_CameraDepthTexture, uv).x; }
float SampleSceneDepth(float2 uv, SamplerState state) { return _CameraDepthTexture.Sample(state, uv).x; }
float LoadSceneDepth(uint2 pixel) { return _CameraDepthTexture.Load(int3(pixel, 0)).x; }

#endif

// Dithers between two levels of detail.
#ifndef UNIVERSAL_PIPELINE_LODCROSSFADE_INCLUDED
#define UNIVERSAL_PIPELINE_LODCROSSFADE_INCLUDED

#include "Internal/Packages/Samplers.hlsl"

Texture2D _DitheringTexture;
float _DitheringTextureInvSize;

void LODFadeCrossFade(float4 positionCS)
{
    float threshold = _DitheringTexture.Sample(sampler_PointRepeat, _DitheringTextureInvSize * positionCS.xy).a;
    clip(unity_LODFade.x - FastSign(unity_LODFade.x) * threshold);
}

#endif

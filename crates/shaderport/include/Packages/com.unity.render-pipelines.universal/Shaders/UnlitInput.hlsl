// The properties of URP's Unlit material.
#ifndef UNIVERSAL_UNLIT_INPUT_INCLUDED
#define UNIVERSAL_UNLIT_INPUT_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST, _BaseColor;
float _Surface, _Cutoff;

#endif

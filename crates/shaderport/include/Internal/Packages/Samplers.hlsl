// Samplers whose names spell their state. Core 12 has no file for them, so our URP files cannot ask Core.
#ifndef UNITY_CORE_SAMPLERS_INCLUDED
#define UNITY_CORE_SAMPLERS_INCLUDED

SamplerState sampler_LinearClamp, sampler_LinearRepeat, sampler_PointClamp, sampler_PointRepeat;
SamplerState sampler_TrilinearClamp, sampler_TrilinearRepeat;

#endif

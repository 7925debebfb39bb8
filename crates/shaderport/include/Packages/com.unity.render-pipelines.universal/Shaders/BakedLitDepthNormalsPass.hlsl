#include "SimpleLitDepthNormalsPass.hlsl"

#include "Internal/Packages/Samplers.hlsl"

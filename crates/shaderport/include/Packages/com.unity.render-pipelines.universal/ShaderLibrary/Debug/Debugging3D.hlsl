#include "DebuggingCommon.hlsl"

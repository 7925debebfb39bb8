// GPU instancing, which works as in the built-in pipeline.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

#include "Internal/Instancing.cginc"

#if defined(UNITY_INSTANCING_ENABLED) || defined(UNITY_PROCEDURAL_INSTANCING_ENABLED)
    #define UNITY_ANY_INSTANCING_ENABLED 1
#else
    #define UNITY_ANY_INSTANCING_ENABLED 0
#endif

#ifdef DOTS_INSTANCING_ON
    #error DOTS_INSTANCING_ON needs the real Core package: pass --packages
#endif

#endif

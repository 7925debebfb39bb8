// The Rendering Debugger's switches, as they stand when it is closed.
#ifndef UNIVERSAL_DEBUGGING_COMMON_INCLUDED
#define UNIVERSAL_DEBUGGING_COMMON_INCLUDED

#ifdef DEBUG_DISPLAY
    #error DEBUG_DISPLAY needs the real URP packages: pass --packages
#endif

bool IsAlphaDiscardEnabled() { return true; }
bool IsFogEnabled() { return true; }
#define IsLightingFeatureEnabled(feature) true
bool IsOnlyAOLightingFeatureEnabled() { return false; }
#define SETUP_DEBUG_TEXTURE_DATA(input, uv, image)
#define SETUP_DEBUG_TEXTURE_DATA_2D(input, positionWS, image)
#define SETUP_DEBUG_DATA_2D(input, positionWS)

#endif

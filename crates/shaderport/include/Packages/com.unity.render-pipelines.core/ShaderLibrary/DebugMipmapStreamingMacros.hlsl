// Declarations that only the Rendering Debugger (DEBUG_DISPLAY) has.
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS_FOR_TEX(name)

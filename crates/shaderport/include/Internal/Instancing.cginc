// GPU instancing and the stereo macros, for both render pipelines.
// Include it after unity_ObjectToWorld and unity_WorldToObject are declared.
#ifndef UNITY_INTERNAL_INSTANCING_INCLUDED
#define UNITY_INTERNAL_INSTANCING_INCLUDED

#define UNITY_SUPPORT_INSTANCING

// There is one eye, so nothing has to be carried between stages.
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(to)
#define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(to)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(from)

#if defined(INSTANCING_ON) || defined(PROCEDURAL_INSTANCING_ON)
#include "InstanceId.cginc"
#else
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(from)
#define UNITY_TRANSFER_INSTANCE_ID(from, to)
#endif

// A shader may bring its own form of these two.
#ifndef UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_INPUT_INSTANCE_ID DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
#ifndef UNITY_SETUP_INSTANCE_ID
#define UNITY_SETUP_INSTANCE_ID(from) DEFAULT_UNITY_SETUP_INSTANCE_ID(from)
#endif

// Before Unity 2017.3, UNITY_ACCESS_INSTANCED_PROP took the property alone, so it takes one argument or two.
// The compiler upgrades the buffers of that time to end with the name `unity_Props`.
#define UNITY_THIRD_ARGUMENT(a, b, c, ...) c

#ifdef INSTANCING_ON
#include "InstanceArrays.cginc"
#else
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(array)
#define UNITY_ACCESS_INSTANCED_PROP(...) UNITY_THIRD_ARGUMENT(0, __VA_ARGS__, __VA_ARGS__, 0)
#ifdef PROCEDURAL_INSTANCING_ON
#define UNITY_DEFINE_INSTANCED_PROP(Type, name) static Type name;
#else
#define UNITY_DEFINE_INSTANCED_PROP(Type, name) Type name;
#endif
#endif

#endif

// The entry points of the Standard shader's forward passes, in its full or its simple form.
#ifndef UNITY_STANDARD_CORE_FORWARD_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_INCLUDED

#ifdef UNITY_NO_FULL_STANDARD_SHADER
#define UNITY_STANDARD_SIMPLE 1
#endif

#define UNITY_STANDARD_ENTRIES(pass, Varyings, vertex, fragment) \
    Varyings vert##pass(VertexInput v) { return vertex(v); } \
    half4 frag##pass(Varyings i) : SV_Target { return fragment(i); }

#if UNITY_STANDARD_SIMPLE
#include "UnityStandardCoreForwardSimple.cginc"
UNITY_STANDARD_ENTRIES(Base, VertexOutputBaseSimple, vertForwardBaseSimple, fragForwardBaseSimpleInternal)
UNITY_STANDARD_ENTRIES(Add, VertexOutputForwardAddSimple, vertForwardAddSimple, fragForwardAddSimpleInternal)
#else
#include "UnityStandardCore.cginc"
UNITY_STANDARD_ENTRIES(Base, VertexOutputForwardBase, vertForwardBase, fragForwardBaseInternal)
UNITY_STANDARD_ENTRIES(Add, VertexOutputForwardAdd, vertForwardAdd, fragForwardAddInternal)
#endif

#endif

// The helpers that most shaders include. Each topic has a file under Internal/.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#define UNITY_PI 3.14159265359
#define UNITY_HALF_PI 1.57079632679
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_HALF_PI 0.63661977237
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_HALF_MIN 6.103515625e-5

#include "UnityInstancing.cginc"
#include "Internal/Formulas.cginc"
#include "Internal/Meshes.cginc"
#include "Internal/Spaces.cginc"
#include "Internal/Screen.cginc"
#include "Internal/Color.cginc"
#include "Internal/Packing.cginc"
#include "Internal/Lights.cginc"
#include "Internal/ProbeVolume.cginc"
#include "Internal/ShadowCaster.cginc"
#include "Internal/Fog.cginc"

#ifdef SHADOW_COLLECTOR_PASS
#include "Internal/ShadowCollector.cginc"
#endif

#endif

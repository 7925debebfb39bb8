// Part of UnityCG.cginc: fog. A fog factor is 1 in clear air and 0 in full fog.

#if defined(UNITY_PASS_SHADOWCASTER) || defined(UNITY_PASS_DEFERRED) || defined(UNITY_PASS_PREPASSBASE)
#undef FOG_LINEAR
#undef FOG_EXP
#undef FOG_EXP2
#endif

// Clip-space z runs from the near distance down to 0; fog wants 0 up to the far distance.
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) max((1.0 - (clipZ) / _ProjectionParams.y) * _ProjectionParams.z, 0.0)

// These two declare `unityFogFactor`.
#define UNITY_CALC_FOG_FACTOR(clipZ) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ))
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = UnityFogAtDepth(depth)
#include "FogEnabled.cginc"
#else
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = 0.0
#define UNITY_FOG_COORDS(index)
#define UNITY_SEND_FOG(slot, clipPos)
#define UNITY_RECEIVE_FOG(slot)
#define UNITY_APPLY_FOG_COLOR(coord, color, fogColor)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(to, clipPos)
#define UNITY_RECONSTRUCT_TBN UNITY_EXTRACT_TBN
#endif

#define UNITY_FOG_COORDS_PACKED(index, Type) Type fogCoord : TEXCOORD##index;
#define UNITY_FOG_LERP_COLOR(color, fogColor, factor) color.rgb = lerp((fogColor).rgb, (color).rgb, saturate(factor))

// An additive pass fades to black, as the base pass has already drawn the fog's colour.
#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(coord, color) UNITY_APPLY_FOG_COLOR(coord, color, float3(0.0, 0.0, 0.0))
#else
#define UNITY_APPLY_FOG(coord, color) UNITY_APPLY_FOG_COLOR(coord, color, unity_FogColor)
#endif

// The fog coordinate has a varying of its own, or a spare component of another.
#define UNITY_TRANSFER_FOG(to, clipPos) UNITY_SEND_FOG(to.fogCoord.x, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(to, clipPos) UNITY_SEND_FOG(to.worldPos.w, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(to, clipPos) UNITY_SEND_FOG(to.eyeVec.w, clipPos)
#define UNITY_EXTRACT_FOG(from) UNITY_RECEIVE_FOG(from.fogCoord)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(from) UNITY_RECEIVE_FOG(from.worldPos.w)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(from) UNITY_RECEIVE_FOG(from.eyeVec.w)
#define UNITY_EXTRACT_FOG_FROM_TSPACE(from) UNITY_RECEIVE_FOG(from.tSpace2.y)

// Declares the rows of the tangent-to-world matrix, in code that Unity generated from a surface shader.
#define UNITY_EXTRACT_TBN(from) \
    float3 _unity_tbn_0 = from.tSpace0.xyz, _unity_tbn_1 = from.tSpace1.xyz, _unity_tbn_2 = from.tSpace2.xyz

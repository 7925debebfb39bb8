// The part of Fog.cginc for variants with fog.

float UnityFogAtDepth(float depth)
{
#if defined(FOG_LINEAR)
    return depth * unity_FogParams.z + unity_FogParams.w;
#elif defined(FOG_EXP)
    return exp2(-depth * unity_FogParams.y);
#else
    float thickness = depth * unity_FogParams.x;
    return exp2(-thickness * thickness);
#endif
}

#define UNITY_FOG_COORDS(index) UNITY_FOG_COORDS_PACKED(index, float1)
#define UNITY_RECEIVE_FOG(slot) float _unity_fogCoord = slot

// From shader model 3 the factor is found for each pixel; before it, for each vertex.
#if SHADER_TARGET >= 30
#define UNITY_SEND_FOG(slot, clipPos) slot = (clipPos).z
#define UNITY_APPLY_FOG_COLOR(coord, color, fogColor) \
    UNITY_CALC_FOG_FACTOR((coord).x); UNITY_FOG_LERP_COLOR(color, fogColor, unityFogFactor)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(to, clipPos) UNITY_SEND_FOG(to.tSpace2.y, clipPos)
#else
#define UNITY_SEND_FOG(slot, clipPos) UNITY_CALC_FOG_FACTOR((clipPos).z); slot = unityFogFactor
#define UNITY_APPLY_FOG_COLOR(coord, color, fogColor) UNITY_FOG_LERP_COLOR(color, fogColor, (coord).x)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(to, clipPos) \
    UNITY_SEND_FOG(to.tSpace2.y, clipPos); to.tSpace1.y = tangentSign
#endif

// Fog has taken the bitangent's place in the varyings, leaving only its sign.
#define UNITY_RECONSTRUCT_TBN(from) \
    float3 _unity_tangent = float3(from.tSpace0.x, from.tSpace1.x, from.tSpace2.x); \
    float3 _unity_normal = float3(from.tSpace0.z, from.tSpace1.z, from.tSpace2.z); \
    float3x3 _unity_tbn = transpose(float3x3( \
        _unity_tangent, cross(_unity_normal, _unity_tangent) * from.tSpace1.y, _unity_normal)); \
    float3 _unity_tbn_0 = _unity_tbn[0], _unity_tbn_1 = _unity_tbn[1], _unity_tbn_2 = _unity_tbn[2]

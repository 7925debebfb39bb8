// Part of UnityCG.cginc: drawing into a shadow map. Every kind of light uses a depth buffer.

#define SHADOWS_CUBE_IN_DEPTH_TEX

// Sinks the vertex along its normal, most where the light grazes the surface.
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal)
{
    float4 worldPos = mul(unity_ObjectToWorld, vertex);
    if (unity_LightShadowBias.z == 0.0)
        return mul(unity_MatrixVP, worldPos);
    float3 worldNormal = UnityObjectToWorldNormal(normal);
    float facing = dot(worldNormal, normalize(UnityWorldSpaceLightDir(worldPos.xyz)));
    float depth = unity_LightShadowBias.z * sqrt(saturate(1.0 - facing * facing));
    return mul(unity_MatrixVP, worldPos - float4(worldNormal * depth, 0.0));
}

float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal)
{
    return UnityClipSpaceShadowCasterPos(float4(vertex, 1.0), normal);
}

// Pushes the vertex away from the light and, if the bias's y is 1, keeps it behind the near plane.
float4 UnityApplyLinearShadowBias(float4 clipPos)
{
#ifdef SHADOWS_CUBE
    float z = clipPos.z; // point lights apply their bias when the map is read
#else
    float z = clipPos.z + clamp(unity_LightShadowBias.x / clipPos.w, -1.0, 0.0);
#endif
    return float4(clipPos.xy, lerp(z, min(z, clipPos.w), unity_LightShadowBias.y), clipPos.w);
}

#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define V2F_SHADOW_CASTER UNITY_POSITION(pos)

// These read the vertex shader's input, which must be called `v`.
#define TRANSFER_SHADOW_CASTER_NOPOS(to, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(to, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(to) TRANSFER_SHADOW_CASTER_NOPOS(to, to.pos)
#define TRANSFER_SHADOW_CASTER(to) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(to, to.pos)
#define SHADOW_CASTER_FRAGMENT(from) return 0;

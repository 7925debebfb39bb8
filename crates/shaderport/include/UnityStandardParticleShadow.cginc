// The ShadowCaster pass of the standard particle shaders.
#ifndef UNITY_STANDARD_PARTICLE_SHADOW_INCLUDED
#define UNITY_STANDARD_PARTICLE_SHADOW_INCLUDED

#include "Internal/ParticleFrames.cginc"
#include "Internal/ShadowCoverage.cginc"

struct VertexInput
{
    UNITY_PARTICLE_VERTEX
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#ifdef UNITY_STANDARD_USE_SHADOW_UVS

struct VertexOutputShadowCaster
{
    float2 texcoord : TEXCOORD1;
    UNITY_PARTICLE_NEXT_FRAME(2)
    fixed4 color : TEXCOORD3;
};

void vertParticleShadowCaster(VertexInput v, out VertexOutputShadowCaster o, out float4 clipPos : SV_POSITION)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos)
    vertTexcoord(v, o)
    o.color = v.color;
}

half4 fragParticleShadowCaster(
    VertexOutputShadowCaster i
#ifdef UNITY_STANDARD_USE_DITHER_MASK
    , float4 pixel : SV_POSITION
#endif
) : SV_Target
{
    half coverage = i.color.a * UNITY_PARTICLE_TEXEL(_MainTex, i).a;
#ifdef _ALPHATEST_ON
    clip(coverage - _Cutoff);
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    PreMultiplyAlpha(0.0, coverage, MetallicSetup_ShadowGetOneMinusReflectivity(i.texcoord), coverage);
#endif
#if defined(UNITY_STANDARD_USE_DITHER_MASK)
    UnityDitherShadow(pixel.xy, coverage);
#elif defined(UNITY_SHADOW_IS_TRANSLUCENT)
    clip(coverage - 0.5);
#endif
    return 0.0;
}

#else

void vertParticleShadowCaster(VertexInput v, out float4 clipPos : SV_POSITION)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos)
}

half4 fragParticleShadowCaster() : SV_Target
{
    return 0.0;
}

#endif

#endif

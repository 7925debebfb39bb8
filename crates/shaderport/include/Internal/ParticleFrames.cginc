// What every pass of the standard particle shaders shares: one frame of a flipbook, or a blend of two.
#ifndef UNITY_INTERNAL_PARTICLE_FRAMES_INCLUDED
#define UNITY_INTERNAL_PARTICLE_FRAMES_INCLUDED

#if _REQUIRE_UV2
#define _FLIPBOOK_BLENDING 1
#endif

#include "UnityCG.cginc"
#include "UnityStandardParticleInstancing.cginc"

// The members of a vertex, and the macro that turns them into varyings
#if defined(_FLIPBOOK_BLENDING) && !defined(UNITY_PARTICLE_INSTANCING_ENABLED)
#define UNITY_PARTICLE_UVS float4 texcoords : TEXCOORD0; float texcoordBlend : TEXCOORD1;
#define vertTexcoord(v, o) o.texcoord = v.texcoords.xy; o.texcoord2AndBlend = float3(v.texcoords.zw, v.texcoordBlend);
#else
#define UNITY_PARTICLE_UVS float2 texcoords : TEXCOORD0;
#if defined(_FLIPBOOK_BLENDING)
#define vertTexcoord(v, o) vertInstancingUVs(v.texcoords.xy, o.texcoord, o.texcoord2AndBlend);
#elif defined(UNITY_PARTICLE_INSTANCING_ENABLED)
#define vertTexcoord(v, o) vertInstancingUVs(v.texcoords.xy, o.texcoord); o.texcoord = TRANSFORM_TEX(o.texcoord, _MainTex);
#else
#define vertTexcoord(v, o) o.texcoord = TRANSFORM_TEX(v.texcoords, _MainTex);
#endif
#endif

#define UNITY_PARTICLE_VERTEX \
    float4 vertex : POSITION; \
    float3 normal : NORMAL; \
    fixed4 color : COLOR; \
    UNITY_PARTICLE_UVS

#ifdef _FLIPBOOK_BLENDING
#define UNITY_PARTICLE_NEXT_FRAME(index) float3 texcoord2AndBlend : TEXCOORD##index;
#define UNITY_PARTICLE_TEXEL(image, i) \
    lerp(tex2D(image, i.texcoord), tex2D(image, i.texcoord2AndBlend.xy), i.texcoord2AndBlend.z)
#else
#define UNITY_PARTICLE_NEXT_FRAME(index)
#define UNITY_PARTICLE_TEXEL(image, i) tex2D(image, i.texcoord)
#endif

#endif

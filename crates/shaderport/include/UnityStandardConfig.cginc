// Switches of the physically based model. A shader may define any of them first.
#ifndef UNITY_STANDARD_CONFIG_INCLUDED
#define UNITY_STANDARD_CONFIG_INCLUDED

// What shader model 2 has no room for
#if SHADER_TARGET < 30
#undef _PARALLAXMAP
#undef UNITY_ENABLE_DETAIL_NORMALMAP
#undef UNITY_SPECCUBE_BLENDING
#undef UNITY_SPECCUBE_BOX_PROJECTION
#undef UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS
#endif

// The model
#ifndef UNITY_BRDF_GGX
#define UNITY_BRDF_GGX 1
#endif
#ifndef UNITY_CONSERVE_ENERGY
#define UNITY_CONSERVE_ENERGY 1
#endif
#ifndef UNITY_CONSERVE_ENERGY_MONOCHROME
#define UNITY_CONSERVE_ENERGY_MONOCHROME 1
#endif
#ifndef UNITY_STANDARD_SIMPLE
#define UNITY_STANDARD_SIMPLE 0
#endif
#ifndef UNITY_TANGENT_ORTHONORMALIZE
#define UNITY_TANGENT_ORTHONORMALIZE 0
#endif

// How roughness maps to the mips of a reflection probe
#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif
#ifndef UNITY_SPECCUBE_LOD_EXPONENT
#define UNITY_SPECCUBE_LOD_EXPONENT 1.5
#endif

// Lightmap coordinates take the varying that would carry probe light from the vertex.
#if !defined(UNITY_SAMPLE_FULL_SH_PER_PIXEL) && SHADER_TARGET >= 25
#define UNITY_SAMPLE_FULL_SH_PER_PIXEL (defined(LIGHTMAP_ON) && defined(LIGHTPROBE_SH))
#elif !defined(UNITY_SAMPLE_FULL_SH_PER_PIXEL) && defined(LIGHTMAP_ON)
#undef LIGHTPROBE_SH
#endif

// How the world position reaches the fragment shader
#define UNITY_REQUIRE_FRAG_WORLDPOS (!UNITY_STANDARD_SIMPLE)
#if UNITY_STANDARD_SIMPLE || defined(_PARALLAXMAP)
#define UNITY_PACK_WORLDPOS_WITH_TANGENT 0
#else
#define UNITY_PACK_WORLDPOS_WITH_TANGENT 1
#endif

#endif

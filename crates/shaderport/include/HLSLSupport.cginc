// The platform: desktop Direct3D 11 without stereo. Every CGPROGRAM includes this file.
// `fixed`, `half` and the `_half` and `_float` texture types are built into the compiler.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

#define UNITY_COMPILER_HLSL
#define UNITY_UV_STARTS_AT_TOP 1
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_ALLOWED_MRT_COUNT 8
#define UNITY_SUPPORT_DEPTH_FETCH 1
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_FIXED_IS_HALF 1
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define SHADOWS_NATIVE
#define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#if SHADER_TARGET >= 30
#define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
#endif

// Keywords of earlier Unity versions follow from today's.
#ifndef LIGHTMAP_ON
#define LIGHTMAP_OFF 1
#endif
#ifndef DYNAMICLIGHTMAP_ON
#define DYNAMICLIGHTMAP_OFF 1
#endif
#ifndef DIRLIGHTMAP_COMBINED
#define DIRLIGHTMAP_OFF 1
#endif
#ifdef UNITY_COLORSPACE_GAMMA
#define UNITY_NO_LINEAR_COLORSPACE 1
#endif
#ifdef UNITY_HDR_ON
#define HDR_LIGHT_PREPASS_ON 1
#endif

// Declarations
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define GLOBAL_CBUFFER_START CBUFFER_START
#define GLOBAL_CBUFFER_END CBUFFER_END
#define SAMPLER_UNIFORM
#define UNITY_REQUIRE_ADVANCED_BLEND(mode)
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define UNITY_INITIALIZE_OUTPUT(Type, value) value = (Type)0;

// Attributes
#define UNITY_BRANCH [branch]
#define UNITY_FASTOPT [fastopt]
#define UNITY_FLATTEN [flatten]
#define UNITY_LOOP [loop]
#define UNITY_UNROLL [unroll]
#define UNITY_domain domain
#define UNITY_outputcontrolpoints outputcontrolpoints
#define UNITY_outputtopology outputtopology
#define UNITY_partitioning partitioning
#define UNITY_patchconstantfunc patchconstantfunc

// Cg's spellings
#define FOGC FOG
#define WPOS VPOS
#define samplerRECT sampler2D
#define texRECT tex2D
#define texRECTbias tex2Dbias
#define texRECTlod tex2Dlod
#define texRECTproj tex2Dproj

// Texture objects. The sampler of `_Tex` is `sampler_Tex`; the `_SAMPLER` forms borrow that of `owner`.
// Each kind of texture is read the same way, so most of these are other names for the 2D form.
#define UNITY_DECLARE_TEX2D(t) Texture2D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX3D(t) Texture3D t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBE(t) TextureCube t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2DARRAY(t) Texture2DArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBEARRAY(t) TextureCubeArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D

#define UNITY_DECLARE_TEX2D_NOSAMPLER(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(t) Texture2D<int4> t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(t) Texture2D<uint4> t
#define UNITY_DECLARE_TEX3D_NOSAMPLER(t) Texture3D t
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t

#define UNITY_SAMPLE_TEX2D(t, uv) t.Sample(sampler##t, uv)
#define UNITY_SAMPLE_TEX2D_LOD(t, uv, mip) t.SampleLevel(sampler##t, uv, mip)
#define UNITY_SAMPLE_TEX2D_SAMPLER(t, owner, uv) t.Sample(sampler##owner, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(t, owner, uv, mip) t.SampleLevel(sampler##owner, uv, mip)
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX3D_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define SampleCubeReflection UNITY_SAMPLE_TEX2D_LOD

// A texture and its sampler as parameters (ARGS) and as arguments (PASS).
#define UNITY_ARGS_TEXCUBE(t) TextureCube t, SamplerState sampler##t
#define UNITY_ARGS_TEX2DARRAY(t) Texture2DArray t, SamplerState sampler##t
#define UNITY_ARGS_TEXCUBEARRAY(t) TextureCubeArray t, SamplerState sampler##t
#define UNITY_ARGS_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_ARGS_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_ARGS_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t
#define UNITY_PASS_TEXCUBE(t) t, sampler##t
#define UNITY_PASS_TEXCUBE_SAMPLER(t, owner) t, sampler##owner
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(t, owner, mip) t, sampler##owner, mip
#define UNITY_PASS_TEX2DARRAY UNITY_PASS_TEXCUBE
#define UNITY_PASS_TEXCUBEARRAY UNITY_PASS_TEXCUBE
#define UNITY_PASS_TEXCUBE_NOSAMPLER(t) t
#define UNITY_PASS_TEX2DARRAY_NOSAMPLER(t) t
#define UNITY_PASS_TEXCUBEARRAY_NOSAMPLER(t) t

// Textures that cover the screen. Two of the declarations bring their own semicolon, as Unity's do.
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(t) sampler2D t;
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(t) Texture2DMS<float> t;
#define UNITY_DECLARE_DEPTH_TEXTURE(t) sampler2D t
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(t) sampler2D t
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE tex2D
#define SAMPLE_RAW_DEPTH_TEXTURE tex2D
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD tex2Dlod
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ tex2Dproj
#define SAMPLE_DEPTH_TEXTURE(t, uv) tex2D(t, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(t, uv) tex2Dlod(t, uv).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(t, uv) tex2Dproj(t, uv).r
#define SAMPLE_DEPTH_CUBE_TEXTURE(t, direction) texCUBE(t, direction).r
#define UNITY_SAMPLE_SCREEN_SHADOW SAMPLE_DEPTH_TEXTURE_PROJ
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define UNITY_PROJ_COORD(uv) uv

// Single-channel textures
#define UNITY_ALPHA_CHANNEL a
#define UNITY_ATTEN_CHANNEL r
#define UNITY_SAMPLE_1CHANNEL(t, uv) tex2D(t, uv).a

// Shadow maps. The last component of a coordinate is the depth to compare.
#define UNITY_DECLARE_SHADOWMAP(t) Texture2D t; SamplerComparisonState sampler##t
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(t) TextureCube t; SamplerComparisonState sampler##t
#define UNITY_SAMPLE_SHADOW(t, p) t.SampleCmpLevelZero(sampler##t, (p).xy, (p).z)
#define UNITY_SAMPLE_SHADOW_PROJ(t, p) t.SampleCmpLevelZero(sampler##t, (p).xy / (p).w, (p).z / (p).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(t, p) t.SampleCmpLevelZero(sampler##t, (p).xyz, (p).w)

// The inputs of a render pass are ordinary textures here.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT(n) Texture2D _UnityFBInput##n; float4 _UnityFBInput##n##_TexelSize;
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT
#define UNITY_READ_FRAMEBUFFER_INPUT(n, pixel) _UnityFBInput##n.Load(int3(pixel.xy, 0))

#endif

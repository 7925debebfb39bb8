// The standard particle shaders: `vert` and `surf` for the lit one, and two entry points for the unlit one.
#ifndef UNITY_STANDARD_PARTICLES_INCLUDED
#define UNITY_STANDARD_PARTICLES_INCLUDED

#if EFFECT_BUMP
#define _DISTORTION_ON 1
#endif

#include "Internal/ParticleFrames.cginc"
#include "UnityPBSLighting.cginc"

#if defined(_FADING_ON) || defined(SOFTPARTICLES_ON)
#define UNITY_PARTICLE_HAS_DEPTH
#endif

sampler2D _MainTex, _BumpMap, _EmissionMap, _MetallicGlossMap, _CameraDepthTexture;
float4 _MainTex_ST;
half4 _Color, _ColorAddSubDiff;
half3 _EmissionColor;
half _BumpScale, _Cutoff, _Glossiness, _Metallic;
int _DstBlend;

// Each fade has its start in x, and one over its length in y.
float4 _SoftParticleFadeParams, _CameraFadeParams;
#define SOFT_PARTICLE_NEAR_FADE _SoftParticleFadeParams.x
#define SOFT_PARTICLE_INV_FADE_DISTANCE _SoftParticleFadeParams.y
#define CAMERA_NEAR_FADE _CameraFadeParams.x
#define CAMERA_INV_FADE_DISTANCE _CameraFadeParams.y

struct appdata_particles
{
    UNITY_PARTICLE_VERTEX
#ifdef _NORMALMAP
    float4 tangent : TANGENT;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Input
{
    float4 color : COLOR;
    float2 texcoord;
#ifdef _FLIPBOOK_BLENDING
    float3 texcoord2AndBlend;
#endif
#ifdef UNITY_PARTICLE_HAS_DEPTH
    float4 projectedPosition;
#endif
#if _DISTORTION_ON
    float4 grabPassPosition;
#endif
};

struct VertexOutput
{
    float4 vertex : SV_POSITION;
    float4 color : COLOR;
    UNITY_FOG_COORDS(0)
    float2 texcoord : TEXCOORD1;
    UNITY_PARTICLE_NEXT_FRAME(2)
#ifdef UNITY_PARTICLE_HAS_DEPTH
    float4 projectedPosition : TEXCOORD3;
#endif
#if _DISTORTION_ON
    float4 grabPassPosition : TEXCOORD4;
#endif
};

fixed4 readTexture(sampler2D image, Input i)
{
    return UNITY_PARTICLE_TEXEL(image, i);
}

fixed4 readTexture(sampler2D image, VertexOutput i)
{
    return UNITY_PARTICLE_TEXEL(image, i);
}

#include "Internal/ParticleSteps.cginc"

// What both shaders do to a pixel. It declares `albedo`, `normal` and the two fades.
#define UNITY_PARTICLE_PIXEL(i) \
    half4 albedo = _Color * readTexture(_MainTex, i); \
    float3 normal = UNITY_PARTICLE_NORMAL(i); \
    fragColorMode(i) fragSoftParticles(i) fragCameraFading(i) fragDistortion(i)

#ifdef _NORMALMAP
#define UNITY_PARTICLE_NORMAL(i) normalize(UnpackScaleNormal(readTexture(_BumpMap, i), _BumpScale))
#else
#define UNITY_PARTICLE_NORMAL(i) float3(0.0, 0.0, 1.0)
#endif

#ifdef _EMISSION
#define UNITY_PARTICLE_EMISSION(i) _EmissionColor * readTexture(_EmissionMap, i).rgb * (softParticlesFade * cameraFade)
#else
#define UNITY_PARTICLE_EMISSION(i) 0.0
#endif

// Applies the blend mode to the colour.
float4 UnityFinishParticle(float4 color)
{
#ifdef _ALPHATEST_ON
    clip(color.a - _Cutoff + 0.0001);
#endif
#ifdef _ALPHAMODULATE_ON
    color.rgb = lerp(1.0, color.rgb, color.a);
#endif
#if defined(_ALPHABLEND_ON) || defined(_ALPHAOVERLAY_ON) || defined(_ALPHAPREMULTIPLY_ON)
    return color;
#else
    return float4(color.rgb, 1.0);
#endif
}

// Lit

void vert(inout appdata_particles v, out Input o)
{
    float4 clipPosition = UnityObjectToClipPos(v.vertex.xyz);
    o = (Input)0;
    vertColor(v.color) vertTexcoord(v, o) vertFading(o) vertDistortion(o)
}

void surf(Input i, inout SurfaceOutputStandard o)
{
    UNITY_PARTICLE_PIXEL(i)
    float4 color = UnityFinishParticle(albedo);
    o.Albedo = color.rgb;
    o.Alpha = color.a;
    o.Emission = UNITY_PARTICLE_EMISSION(i);
#ifdef _NORMALMAP
    o.Normal = normal;
#endif
#ifdef _METALLICGLOSSMAP
    float4 metal = readTexture(_MetallicGlossMap, i);
    o.Metallic = metal.r;
    o.Smoothness = metal.a * _Glossiness;
#else
    o.Metallic = _Metallic;
    o.Smoothness = _Glossiness;
#endif
}

// Unlit

void vertParticleUnlit(appdata_particles v, out VertexOutput o)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 clipPosition = UnityObjectToClipPos(v.vertex.xyz);
    o.color = v.color;
    o.vertex = clipPosition;
    vertColor(o.color) vertTexcoord(v, o) vertFading(o) vertDistortion(o)
    UNITY_TRANSFER_FOG(o, clipPosition);
}

half4 fragParticleUnlit(VertexOutput i) : SV_Target
{
    UNITY_PARTICLE_PIXEL(i)
    float4 color = UnityFinishParticle(albedo);
    color.rgb += UNITY_PARTICLE_EMISSION(i);

    // Fog goes towards the colour that the blend mode ignores: white for multiplying, black for adding.
#if defined(_ALPHAMODULATE_ON)
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float3(1.0, 1.0, 1.0));
#elif defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON) && !defined(_ALPHATEST_ON)
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, unity_FogColor * (_DstBlend != 1));
#else
    UNITY_APPLY_FOG(i.fogCoord, color);
#endif
    return color;
}

#endif

// The part of AutoLight.cginc for lights with a position or a cookie. Each kind of light gives
// the type and the components of its coordinate, and UnityLightFalloff.

float4x4 unity_WorldToLight;

#if defined(POINT)

#define UNITY_LIGHT_COORD_TYPE float3
#define UNITY_LIGHT_COORD_PART xyz
sampler2D _LightTexture0; // falloff by squared distance

float UnityLightFalloff(float3 lightCoord)
{
    return tex2D(_LightTexture0, dot(lightCoord, lightCoord).xx).r;
}

#elif defined(SPOT)

#define UNITY_LIGHT_COORD_TYPE float4
#define UNITY_LIGHT_COORD_PART xyzw
sampler2D _LightTexture0, _LightTextureB0; // the cookie, and falloff by squared distance

fixed UnitySpotCookie(float4 lightCoord)
{
    return tex2D(_LightTexture0, 0.5 + lightCoord.xy / lightCoord.w).a;
}

fixed UnitySpotAttenuate(float3 lightCoord)
{
    return tex2D(_LightTextureB0, dot(lightCoord, lightCoord).xx).r;
}

float UnityLightFalloff(float4 lightCoord)
{
    float inFront = lightCoord.z > 0.0;
    return inFront * UnitySpotCookie(lightCoord) * UnitySpotAttenuate(lightCoord.xyz);
}

#elif defined(POINT_COOKIE)

#define UNITY_LIGHT_COORD_TYPE float3
#define UNITY_LIGHT_COORD_PART xyz
samplerCUBE _LightTexture0;
sampler2D _LightTextureB0;

float UnityLightFalloff(float3 lightCoord)
{
    return texCUBE(_LightTexture0, lightCoord).a * tex2D(_LightTextureB0, dot(lightCoord, lightCoord).xx).r;
}

#else

#define UNITY_LIGHT_COORD_TYPE float2
#define UNITY_LIGHT_COORD_PART xy
sampler2D _LightTexture0;

float UnityLightFalloff(float2 lightCoord)
{
    return tex2D(_LightTexture0, lightCoord).a;
}

#endif

// With the coordinate in the varying `_LightCoord`
#define DECLARE_LIGHT_COORDS(index) UNITY_LIGHT_COORD_TYPE _LightCoord : TEXCOORD##index;
#define COMPUTE_LIGHT_COORDS(to) \
    to._LightCoord = mul(unity_WorldToLight, mul(unity_ObjectToWorld, v.vertex)).UNITY_LIGHT_COORD_PART;
#define LIGHT_ATTENUATION(from) (UnityLightFalloff(from._LightCoord) * SHADOW_ATTENUATION(from))

// With the coordinate found for each pixel. Shaders go on to use the locals `lightCoord` and `shadow`.
#define DECLARE_LIGHT_COORD(from, worldPos) \
    UNITY_LIGHT_COORD_TYPE lightCoord = mul(unity_WorldToLight, float4(worldPos, 1.0)).UNITY_LIGHT_COORD_PART
#define UNITY_LIGHT_ATTENUATION(name, from, worldPos) \
    DECLARE_LIGHT_COORD(from, worldPos); \
    fixed shadow = UNITY_SHADOW_ATTENUATION(from, worldPos); \
    fixed name = UnityLightFalloff(lightCoord) * shadow;

// The program of Sprites/Default, for shaders that reuse either half of it.
#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED

#include "UnityCG.cginc"

sampler2D _MainTex, _AlphaTex;
fixed4 _Color;
float _EnableExternalAlpha;

// The SpriteRenderer's tint, and -1 or 1 for each axis that it may mirror.
#ifdef UNITY_INSTANCING_ENABLED
UNITY_INSTANCING_BUFFER_START(PerDrawSprite)
    fixed4 unity_SpriteRendererColorArray;
    fixed2 unity_SpriteFlipArray;
UNITY_INSTANCING_BUFFER_END(PerDrawSprite)
#define _RendererColor PerDrawSpriteArray[unity_InstanceID].unity_SpriteRendererColorArray
#define _Flip PerDrawSpriteArray[unity_InstanceID].unity_SpriteFlipArray
#else
fixed4 _RendererColor;
fixed2 _Flip;
#endif

struct appdata_t
{
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f
{
    float4 vertex : SV_POSITION;
    fixed4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

float4 UnityFlipSprite(float3 position, fixed2 flip)
{
    return float4(position * float3(flip, 1.0), 1.0);
}

fixed4 SampleSpriteTexture(float2 uv)
{
#if ETC1_EXTERNAL_ALPHA
    float4 texel = tex2D(_MainTex, uv);
    return float4(texel.rgb, lerp(texel.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha));
#else
    return tex2D(_MainTex, uv);
#endif
}

v2f SpriteVert(appdata_t v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 clipPos = UnityObjectToClipPos(UnityFlipSprite(v.vertex.xyz, _Flip).xyz);
#ifdef PIXELSNAP_ON
    clipPos = UnityPixelSnap(clipPos);
#endif
    v2f o = { clipPos, v.color * _Color * _RendererColor, v.texcoord };
    return o;
}

// Sprites blend with premultiplied alpha.
fixed4 SpriteFrag(v2f i) : SV_Target
{
    float4 color = i.color * SampleSpriteTexture(i.texcoord);
    return float4(color.rgb * color.a, color.a);
}

#endif

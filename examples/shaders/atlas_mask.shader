// An alpha mask for a picture that is one rectangle of an atlas. The mask covers that rectangle, not the atlas.
Shader "Examples/Atlas Mask"
{
    Properties
    {
        [NoScaleOffset] _MainTex ("Atlas", 2D) = "white" {}
        _Rect ("Left, bottom, width, height", Vector) = (0, 0, 1, 1)
        [NoScaleOffset] _MaskTex ("Mask (alpha)", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Blend SrcAlpha OneMinusSrcAlpha
        ZWrite Off
        Cull Off

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _MaskTex;
            float4 _Rect;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 atlasUV : TEXCOORD0;
                float2 maskUV : TEXCOORD1;
                fixed4 tint : COLOR;
            };

            Varyings vert (float4 vertex : POSITION, float2 uv : TEXCOORD0, fixed4 color : COLOR)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.atlasUV = _Rect.xy + uv * _Rect.zw;
                o.maskUV = uv;
                o.tint = color;
                return o;
            }

            fixed4 frag (Varyings i) : SV_Target
            {
                fixed4 color = tex2D(_MainTex, i.atlasUV) * i.tint;
                color.a *= tex2D(_MaskTex, i.maskUV).a;
                return color;
            }
            ENDCG
        }
    }
}

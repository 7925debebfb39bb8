// Shows a picture through the shape of a second texture.
Shader "Examples/Alpha Mask"
{
    Properties
    {
        _MainTex ("Picture", 2D) = "white" {}
        _MaskTex ("Mask (alpha)", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [Toggle] _Invert ("Show the outside", Float) = 0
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
            #pragma shader_feature _INVERT_ON
            #include "UnityCG.cginc"

            sampler2D _MainTex, _MaskTex;
            float4 _MainTex_ST, _MaskTex_ST;
            fixed4 _Color;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 pictureUV : TEXCOORD0;
                float2 maskUV : TEXCOORD1;
            };

            Varyings vert (float4 vertex : POSITION, float2 uv : TEXCOORD0)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.pictureUV = TRANSFORM_TEX(uv, _MainTex);
                o.maskUV = TRANSFORM_TEX(uv, _MaskTex);
                return o;
            }

            fixed4 frag (Varyings i) : SV_Target
            {
                fixed4 color = tex2D(_MainTex, i.pictureUV) * _Color;
                fixed coverage = tex2D(_MaskTex, i.maskUV).a;
                #ifdef _INVERT_ON
                    coverage = 1 - coverage;
                #endif
                return fixed4(color.rgb, color.a * coverage);
            }
            ENDCG
        }
    }
}

// A checkerboard without a texture. The bottom left square has the first colour.
Shader "Examples/Checkerboard"
{
    Properties
    {
        _ColorA ("First colour", Color) = (0.1, 0.15, 0.3, 1)
        _ColorB ("Second colour", Color) = (1, 0.85, 0.5, 1)
        _Squares ("Squares along a side", Range(1, 32)) = 8
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _ColorA, _ColorB;
            float _Squares;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 place : TEXCOORD0;
            };

            Varyings vert (float4 vertex : POSITION, float2 uv : TEXCOORD0)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.place = uv * _Squares;
                return o;
            }

            fixed4 frag (Varyings i) : SV_Target
            {
                float2 square = floor(i.place);
                float isOdd = 2 * frac((square.x + square.y) / 2);
                return lerp(_ColorA, _ColorB, isOdd);
            }
            ENDCG
        }
    }
}

// Glass: GrabPass copies what has been drawn so far, and the surface's slope shifts where that copy is read.
Shader "Examples/Grab Refraction"
{
    Properties
    {
        _Tint ("Tint", Color) = (0.8, 0.95, 1, 1)
        _Shift ("Shift, in screen widths", Range(0, 0.5)) = 0.25
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" }

        GrabPass { }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _GrabTexture;
            fixed4 _Tint;
            float _Shift;

            struct v2f
            {
                float4 position : SV_POSITION;
                float4 grab : TEXCOORD0;
                float2 slope : TEXCOORD1;
            };

            v2f vert (appdata_base v)
            {
                v2f o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.grab = ComputeGrabScreenPos(o.position);
                o.slope = mul((float3x3)UNITY_MATRIX_V, UnityObjectToWorldNormal(v.normal)).xy;
                return o;
            }

            fixed4 frag (v2f i) : SV_Target
            {
                // A lens bends more towards its edge.
                float2 uv = i.grab.xy / i.grab.w - _Shift * i.slope * length(i.slope);
                return fixed4(tex2D(_GrabTexture, uv).rgb * _Tint.rgb, 1);
            }
            ENDCG
        }
    }
}

// An image effect that covers the screen in the order that a texture gives: its darkest parts first.
Shader "Examples/Screen Transition"
{
    Properties
    {
        [HideInInspector] _MainTex ("Screen", 2D) = "white" {}
        [NoScaleOffset] _OrderTex ("Order (red)", 2D) = "gray" {}
        _Progress ("Progress", Range(0, 1)) = 0.4
        _Softness ("Softness of the edge", Range(0.001, 1)) = 0.05
        _Color ("Cover", Color) = (0.05, 0.05, 0.15, 1)
    }
    SubShader
    {
        Cull Off
        ZWrite Off
        ZTest Always

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _OrderTex;
            float _Progress, _Softness;
            fixed4 _Color;

            fixed4 frag (v2f_img i) : SV_Target
            {
                // The front runs past 1, so that the soft edge has left the screen at the end.
                float front = _Progress * (1 + _Softness);
                float covered = saturate((front - tex2D(_OrderTex, i.uv).r) / _Softness);
                return lerp(tex2D(_MainTex, i.uv), _Color, covered);
            }
            ENDCG
        }
    }
}

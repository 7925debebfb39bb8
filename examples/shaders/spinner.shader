// A loading spinner: a ring with a bright head that goes round clockwise, and a tail that fades behind it.
Shader "Examples/Spinner"
{
    Properties
    {
        _Color ("Colour", Color) = (0.2, 0.7, 1, 1)
        _Speed ("Turns a second", Float) = 1
        _Radius ("Radius", Range(0, 0.5)) = 0.35
        _Thickness ("Thickness", Range(0, 0.5)) = 0.12
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Blend SrcAlpha OneMinusSrcAlpha
        ZWrite Off

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;
            float _Speed, _Radius, _Thickness;

            static const float EDGE_SOFTNESS = 0.005;

            fixed4 frag (v2f_img i) : SV_Target
            {
                float2 offset = i.uv - 0.5;
                float outside = abs(length(offset) - _Radius) - _Thickness / 2;
                float ring = 1 - smoothstep(-EDGE_SOFTNESS, EDGE_SOFTNESS, outside);

                float turn = atan2(offset.x, offset.y) / UNITY_TWO_PI;
                float behindHead = frac(_Time.y * _Speed - turn);
                return fixed4(_Color.rgb, _Color.a * ring * (1 - behindHead));
            }
            ENDCG
        }
    }
}

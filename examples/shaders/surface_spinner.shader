// A loading spinner as a surface shader: a ring of dots whose brightest one goes round, lit and blended.
Shader "Examples/Surface Spinner"
{
    Properties
    {
        _Color ("Colour", Color) = (0.2, 0.7, 1, 1)
        _Speed ("Turns a second", Float) = 1
        _Dots ("Dots", Range(3, 16)) = 8
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }

        CGPROGRAM
        #pragma surface surf Lambert alpha:fade vertex:vert

        fixed4 _Color;
        float _Speed, _Dots;

        struct Input { float2 corner; };

        void surf (Input IN, inout SurfaceOutput o)
        {
            // Turns count clockwise from the top.
            float turn = atan2(IN.corner.x, IN.corner.y) / UNITY_TWO_PI;
            float nearest = round(turn * _Dots) / _Dots;
            float2 centre = 0.7 * float2(sin(nearest * UNITY_TWO_PI), cos(nearest * UNITY_TWO_PI));
            float inside = 1 - smoothstep(0.15, 0.17, distance(IN.corner, centre));
            float age = frac(_Time.y * _Speed - nearest);

            o.Albedo = _Color.rgb;
            o.Alpha = _Color.a * inside * (1 - age);
        }

        void vert (inout appdata_base v, out Input o)
        {
            o.corner = v.texcoord.xy * 2 - 1;
        }
        ENDCG
    }
}

// A custom lighting model: light falls off in bands, tinted by a ramp texture, and a rim outlines the shape.
Shader "Examples/Toon Ramp"
{
    Properties
    {
        _Color ("Colour", Color) = (0.9, 0.45, 0.2, 1)
        [NoScaleOffset] _Ramp ("Ramp, dark to lit", 2D) = "white" {}
        _Bands ("Bands", Range(1, 8)) = 4
        _RimColor ("Rim", Color) = (0.3, 0.25, 0.1, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Ramp

        sampler2D _Ramp;
        fixed4 _Color, _RimColor;
        half _Bands;

        struct Input { float3 viewDir; };

        half4 LightingRamp (SurfaceOutput s, half3 lightDir, half atten)
        {
            half band = ceil(saturate(dot(normalize(s.Normal), lightDir)) * _Bands);
            half3 tint = tex2D(_Ramp, float2((band - 0.5) / _Bands, 0.5)).rgb;
            return half4(s.Albedo * _LightColor0.rgb * tint * (atten * band / _Bands), s.Alpha);
        }

        void surf (Input IN, inout SurfaceOutput o)
        {
            o.Albedo = _Color.rgb;
            o.Emission = _RimColor.rgb * step(dot(normalize(o.Normal), IN.viewDir), 0.3);
        }
        ENDCG
    }
    Fallback "Diffuse"
}

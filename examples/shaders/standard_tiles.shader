// Glazed tiles under the Standard model. A normal map gives the glaze its ripples, and each tile has a bevel.
Shader "Examples/Standard Tiles"
{
    Properties
    {
        _Color ("Colour", Color) = (0.1, 0.5, 0.6, 1)
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Tiles ("Tiles", Vector) = (16, 8, 0, 0)
        _Bevel ("Slope of the bevel", Range(0, 2)) = 0.75
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Smoothness ("Smoothness", Range(0, 1)) = 0.7
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Standard fullforwardshadows
        #pragma target 3.0

        sampler2D _BumpMap;
        fixed4 _Color;
        float2 _Tiles;
        half _Bevel, _Metallic, _Smoothness;

        struct Input { float2 uv_BumpMap; };

        void surf (Input IN, inout SurfaceOutputStandard o)
        {
            float2 inTile = frac(IN.uv_BumpMap * _Tiles) * 2 - 1;
            float2 slope = _Bevel * sign(inTile) * smoothstep(0.6, 0.8, abs(inTile));

            o.Albedo = _Color.rgb;
            o.Normal = BlendNormals(UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap)), float3(slope, 1));
            o.Metallic = _Metallic;
            o.Smoothness = _Smoothness;
        }
        ENDCG
    }
    Fallback "Diffuse"
}

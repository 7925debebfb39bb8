// One of each control, with a colour that is easy to calculate.
Shader "Tests/Panel"
{
    Properties
    {
        _Level ("Level", Range(0, 1)) = 1
        _Color ("Tint", Color) = (1, 0.6, 0.2, 1)
        _Picture ("Picture", 2D) = "white" {}
        [Toggle] _Invert ("Invert", Float) = 0
        [KeywordEnum(Tint, Clock, Texture)] _Mode ("Mode", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    }
    SubShader
    {
        Pass
        {
            Cull [_Cull]
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma shader_feature _INVERT_ON
            #pragma shader_feature _MODE_TINT _MODE_CLOCK _MODE_TEXTURE
            #pragma multi_compile _ SWAP
            #include "UnityCG.cginc"

            float _Level;
            float4 _Color, _Picture_ST;
            sampler2D _Picture;

            float4 frag(v2f_img input) : SV_Target
            {
            #if _MODE_CLOCK
                float3 color = _Time.y / 10;
            #elif _MODE_TEXTURE
                float3 color = tex2D(_Picture, TRANSFORM_TEX(input.uv, _Picture));
            #else
                float3 color = _Color;
            #endif
                color *= _Level;
            #if _INVERT_ON
                color = 1 - color;
            #endif
            #if SWAP
                color = color.bgr;
            #endif
                return float4(color, 1);
            }
            ENDCG
        }
    }
    Fallback "Diffuse"
}

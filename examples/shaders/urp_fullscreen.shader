// A full-screen pass for URP: the picture in two inks, darker towards its corners.
Shader "Examples/URP Full Screen"
{
    Properties
    {
        _Shadows ("Shadows", Color) = (0.1, 0.05, 0.3, 1)
        _Highlights ("Highlights", Color) = (1, 0.85, 0.5, 1)
        _Vignette ("Vignette", Range(0, 2)) = 1.2
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off
        ZTest Always
        ZWrite Off

        Pass
        {
            Name "Duotone"

            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Duotone

            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

            half4 _Shadows;
            half4 _Highlights;
            half _Vignette;

            half4 Duotone(Varyings pixel) : SV_Target
            {
                half3 source = SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, pixel.texcoord).rgb;
                half3 ink = lerp(_Shadows.rgb, _Highlights.rgb, Luminance(source));
                float2 fromCenter = pixel.texcoord - 0.5;
                return half4(ink * saturate(1 - _Vignette * dot(fromCenter, fromCenter)), 1);
            }
            ENDHLSL
        }
    }
}

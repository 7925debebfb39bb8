// Glazed stripes between bands of brass, lit by URP's physically based model.
Shader "Examples/URP Lit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Glaze", Color) = (0.1, 0.45, 0.6, 1)
        _MetalColor ("Metal", Color) = (1, 0.75, 0.35, 1)
        _Smoothness ("Smoothness", Range(0, 1)) = 0.6
        _Bands ("Bands", Float) = 6
        // The stock shadow and depth passes expect one.
        [HideInInspector] _Cutoff ("Alpha Cutoff", Float) = 0.5
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }

        HLSLINCLUDE
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

        CBUFFER_START(UnityPerMaterial)
            float4 _BaseMap_ST;
            half4 _BaseColor;
            half4 _MetalColor;
            half _Smoothness;
            half _Cutoff;
            float _Bands;
        CBUFFER_END
        ENDHLSL

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile_fog

            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            struct Attributes
            {
                float3 positionOS : POSITION;
                float3 normalOS : NORMAL;
                float2 uv : TEXCOORD0;
            };

            struct Varyings
            {
                float4 positionCS : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 positionWS : TEXCOORD1;
                float3 normalWS : TEXCOORD2;
                float fogFactor : TEXCOORD3;
            };

            Varyings Vertex(Attributes mesh)
            {
                Varyings output;
                output.positionWS = TransformObjectToWorld(mesh.positionOS);
                output.positionCS = TransformWorldToHClip(output.positionWS);
                output.normalWS = TransformObjectToWorldNormal(mesh.normalOS);
                output.uv = TRANSFORM_TEX(mesh.uv, _BaseMap);
                output.fogFactor = ComputeFogFactor(output.positionCS.z);
                return output;
            }

            half4 Fragment(Varyings pixel) : SV_Target
            {
                half metal = step(0.7, frac(pixel.uv.y * _Bands));
                half3 glaze = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, pixel.uv).rgb * _BaseColor.rgb;

                SurfaceData surface = (SurfaceData)0;
                surface.albedo = lerp(glaze, _MetalColor.rgb, metal);
                surface.metallic = metal;
                surface.smoothness = _Smoothness;
                surface.occlusion = 1;
                surface.alpha = 1;

                InputData inputData = (InputData)0;
                inputData.positionWS = pixel.positionWS;
                inputData.normalWS = normalize(pixel.normalWS);
                inputData.viewDirectionWS = GetWorldSpaceNormalizeViewDir(pixel.positionWS);
                inputData.shadowCoord = TransformWorldToShadowCoord(pixel.positionWS);
                inputData.bakedGI = SampleSH(inputData.normalWS);

                half4 color = UniversalFragmentPBR(inputData, surface);
                return half4(MixFog(color.rgb, pixel.fogFactor), color.a);
            }
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma vertex ShadowPassVertex
            #pragma fragment ShadowPassFragment
            #include "Packages/com.unity.render-pipelines.universal/Shaders/ShadowCasterPass.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R

            HLSLPROGRAM
            #pragma vertex DepthOnlyVertex
            #pragma fragment DepthOnlyFragment
            #include "Packages/com.unity.render-pipelines.universal/Shaders/DepthOnlyPass.hlsl"
            ENDHLSL
        }
    }
}

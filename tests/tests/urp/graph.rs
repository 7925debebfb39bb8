//! Shaders in the form in which Unity exports a Shader Graph.

use super::*;

/// A lit graph that takes its base colour from a tiled texture.
fn lit_graph() -> String {
    let program = format!(
        r#"#pragma vertex vert
        #pragma fragment frag
        #define SHADERPASS SHADERPASS_FORWARD
        #define ATTRIBUTES_NEED_NORMAL
        #define VARYINGS_NEED_POSITION_WS
        #define VARYINGS_NEED_NORMAL_WS
        #define VARYINGS_NEED_TEXCOORD0
        #define VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
        #include "{URP}/ShaderLibrary/Core.hlsl"
        #include "{CORE}/ShaderLibrary/Texture.hlsl"
        #include "{URP}/ShaderLibrary/ShaderGraphFunctions.hlsl"

        struct Attributes {{ float3 positionOS : POSITION; float3 normalOS : NORMAL; float4 uv0 : TEXCOORD0; }};
        struct Varyings {{
            float4 positionCS : SV_POSITION; float3 positionWS : INTERP0; float3 normalWS : INTERP1;
            float4 texCoord0 : INTERP2; float3 sh : INTERP3; float4 fogFactorAndVertexLight : INTERP4;
        }};
        #define PackedVaryings Varyings
        Varyings PackVaryings(Varyings all) {{ return all; }}
        Varyings UnpackVaryings(Varyings all) {{ return all; }}

        TEXTURE2D(_Paint); SAMPLER(sampler_Paint); float4 _Paint_TexelSize, _Paint_ST;
        struct SurfaceDescription {{ float3 BaseColor, Emission; float Metallic, Smoothness, Occlusion; }};
        float2 BuildSurfaceDescriptionInputs(Varyings pixel) {{ return pixel.texCoord0.xy; }}
        float3 ReadPaint(UnityTexture2D paint, float2 uv) {{
            return SAMPLE_TEXTURE2D(paint.tex, paint.samplerstate, paint.GetTransformedUV(uv)).rgb;
        }}
        SurfaceDescription SurfaceDescriptionFunction(float2 uv) {{
            UnityTexture2D paint = UnityBuildTexture2DStruct(_Paint);
            SurfaceDescription surface = (SurfaceDescription)0;
            surface.BaseColor = ReadPaint(paint, uv);
            surface.Emission = IsGammaSpace() ? 0.1 : 0;
            surface.Smoothness = 0.3;
            surface.Occlusion = 1;
            return surface;
        }}

        #include "{URP}/Editor/ShaderGraph/Includes/Varyings.hlsl"
        #include "{URP}/Editor/ShaderGraph/Includes/PBRForwardPass.hlsl""#
    );
    hlsl_pass(r#"_Paint ("", 2D) = "white" {}"#, r#"Tags { "LightMode" = "UniversalForward" }"#, &[], &program)
}

#[test]
fn a_lit_graph_reads_its_texture_through_a_struct() {
    let paint = texture(2, &[[51, 102, 204, 255], [255, 0, 0, 255]]);
    let scene = exact(1, 1).texture("_Paint", paint).set("_Paint_ST", &[0.5, 1.0, 0.0, 0.0]);
    let surface = Physical { albedo: dvec3(0.2, 0.4, 0.8), metallic: 0.0, smoothness: 0.3 };
    assert_centre(&render(&lit_graph(), &scene), surface.on_stage() + 0.1);
}

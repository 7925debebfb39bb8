//! The passes that shaders borrow from URP's own materials.

use super::*;

const ALBEDO: DVec3 = dvec3(0.8, 0.4, 0.2);
const PROPERTIES: &str = r#"
    _BaseMap ("", 2D) = "white" {} _BumpMap ("", 2D) = "bump" {} _EmissionMap ("", 2D) = "white" {}
    _BaseColor ("", Color) = (0.8, 0.4, 0.2, 0.5) _SpecColor ("", Color) = (0.5, 0.3, 0.1, 0.2)
    _EmissionColor ("", Color) = (0, 0, 0.25, 1) _Metallic ("", Float) = 0.25 _Smoothness ("", Float) = 0.5
    _BumpScale ("", Float) = 1 _Cutoff ("", Float) = 0.4 _Surface ("", Float) = 0"#;
const LIT: Physical = Physical { albedo: ALBEDO, metallic: 0.25, smoothness: 0.5 };

/// A shader made of one material's input file and one pass file, with these keywords on.
fn stock([input, pass]: [&str; 2], [vertex, fragment]: [&str; 2], keywords: &[&str]) -> String {
    let defines: String = keywords.iter().map(|keyword| format!("#define {keyword} 1\n")).collect();
    let program = format!(
        "#pragma vertex {vertex}\n#pragma fragment {fragment}\n{defines}\
         #include \"{URP}/Shaders/{input}.hlsl\"\n#include \"{URP}/Shaders/{pass}.hlsl\""
    );
    hlsl_pass(PROPERTIES, "", &[], &program)
}

fn lit(keywords: &[&str]) -> String {
    stock(["LitInput", "LitForwardPass"], ["LitPassVertex", "LitPassFragment"], keywords)
}

#[test]
fn lit_adds_emission_and_keeps_alpha_only_when_transparent() {
    let color = LIT.on_stage() + dvec3(0.0, 0.0, 0.25);
    for (surface, alpha) in [(0.0, 1.0), (1.0, 0.5)] {
        let picture = render(&lit(&["_EMISSION"]), &exact(1, 1).set("_Surface", &[surface]));
        assert_pixel(&picture, [0, 0], color.extend(alpha).to_array(), 2e-3);
    }
}

#[test]
fn the_alpha_test_discards_below_the_cutoff() {
    let source = lit(&["_ALPHATEST_ON"]);
    assert_centre(&render(&source, &exact(1, 1)), LIT.on_stage());
    assert_centre(&render(&source, &exact(1, 1).set("_Cutoff", &[0.6])), DVec3::ZERO);
}

#[test]
fn simple_lit_is_blinn_phong() {
    let entries = ["LitPassVertexSimple", "LitPassFragmentSimple"];
    let source = stock(["SimpleLitInput", "SimpleLitForwardPass"], entries, &["_SPECULAR_COLOR"]);
    let highlight = (TO_LIGHT + FACING).normalize().dot(FACING).powf(8.0);
    assert_centre(&render(&source, &exact(1, 1)), ALBEDO * (0.8 + AMBIENT) + dvec3(0.5, 0.3, 0.1) * highlight);
}

#[test]
fn baked_lit_takes_only_ambient_light_and_unlit_none() {
    let entries = ["BakedLitForwardPassVertex", "BakedLitForwardPassFragment"];
    assert_centre(
        &render(&stock(["BakedLitInput", "BakedLitForwardPass"], entries, &[]), &exact(1, 1)),
        ALBEDO * AMBIENT,
    );
    let unlit = stock(["UnlitInput", "UnlitForwardPass"], ["UnlitPassVertex", "UnlitPassFragment"], &[]);
    assert_centre(&render(&unlit, &exact(1, 1)), ALBEDO);
}

#[test]
fn the_normals_pass_applies_the_normal_map() {
    let source =
        stock(["LitInput", "LitDepthNormalsPass"], ["DepthNormalsVertex", "DepthNormalsFragment"], &["_NORMALMAP"]);
    let scene = exact(1, 1).texture("_BumpMap", texture(1, &[[204, 153, 255, 255]]));
    assert_centre(&render(&source, &scene), dvec3(0.6, 0.2, -0.6f64.sqrt()));
}

#[test]
fn the_g_buffer_holds_the_material_and_its_indirect_light() {
    let source = stock(["LitInput", "LitGBufferPass"], ["LitGBufferPassVertex", "LitGBufferPassFragment"], &[]);
    for (output_index, expected) in [(0, ALBEDO), (1, dvec3(0.28, 0.0, 0.0)), (2, FACING), (3, LIT.indirect())] {
        assert_centre(&render(&source, &Scene { output_index, ..exact(1, 1) }), expected);
    }
}

/// Functions are checked only where they are reached, so each keyword has to be tried.
#[test]
fn every_pass_compiles_with_every_group_of_keywords() {
    let passes = [
        (["LitInput", "LitForwardPass"], ["LitPassVertex", "LitPassFragment"]),
        (["LitInput", "LitGBufferPass"], ["LitGBufferPassVertex", "LitGBufferPassFragment"]),
        (["LitInput", "LitDepthNormalsPass"], ["DepthNormalsVertex", "DepthNormalsFragment"]),
        (["LitInput", "LitMetaPass"], ["UniversalVertexMeta", "UniversalFragmentMetaLit"]),
        (["LitInput", "ShadowCasterPass"], ["ShadowPassVertex", "ShadowPassFragment"]),
        (["LitInput", "DepthOnlyPass"], ["DepthOnlyVertex", "DepthOnlyFragment"]),
        (["LitInput", "Utils/Universal2D"], ["vert", "frag"]),
    ];
    let groups = [
        "_NORMALMAP _PARALLAXMAP _DETAIL_SCALED _OCCLUSIONMAP _METALLICSPECGLOSSMAP _CLEARCOATMAP _ALPHATEST_ON FOG_EXP",
        "_SPECULAR_SETUP _ALPHAPREMULTIPLY_ON _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _DBUFFER_MRT3 _GBUFFER_NORMALS_OCT",
        "_MAIN_LIGHT_SHADOWS_CASCADE _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS _SHADOWS_SOFT _LIGHT_LAYERS",
        "_MAIN_LIGHT_SHADOWS_SCREEN _FORWARD_PLUS _LIGHT_COOKIES _SCREEN_SPACE_OCCLUSION _CASTING_PUNCTUAL_LIGHT_SHADOW",
        "LIGHTMAP_ON DIRLIGHTMAP_COMBINED DYNAMICLIGHTMAP_ON SHADOWS_SHADOWMASK _WRITE_RENDERING_LAYERS _RENDER_PASS_ENABLED",
        "LIGHTMAP_ON LIGHTMAP_SHADOW_MIXING _MAIN_LIGHT_SHADOWS _ADDITIONAL_LIGHTS_VERTEX LOD_FADE_CROSSFADE",
        "INSTANCING_ON EVALUATE_SH_MIXED _REFLECTION_PROBE_BLENDING _REFLECTION_PROBE_BOX_PROJECTION _ALPHAMODULATE_ON",
    ];
    for (files, entries) in passes {
        for group in groups {
            let output = compile(&stock(files, entries, &group.split(' ').collect::<Vec<_>>()));
            let diagnostics: String = output.diagnostics.iter().map(|report| report.render(false)).collect();
            assert_eq!(output.status, Status::Ported, "{files:?} with {group}\n{diagnostics}");
        }
    }
}

#[test]
fn an_additional_light_without_a_shadow_map_is_unshadowed() {
    let shape = LightShape::Point { position: FACING, range: 100.0 };
    let scene = Scene { lights: vec![Light { color: DVec3::ONE, shape }], ..exact(1, 1) };
    let picture = render(&lit(&["_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHT_SHADOWS"]), &scene);
    assert_centre(&picture, LIT.on_stage() + LIT.direct(FACING));
}

//! Which SubShader and which passes are ported.

use shaderport::effect::{CullMode, PassKind};

use super::*;

const URP: &str = "com.unity.render-pipelines.universal";

fn broken(settings: &str) -> String {
    pass(settings, "", "undeclared")
}

#[test]
fn the_first_subshader_for_direct3d_is_taken() {
    let others = [
        subshader("Pass { GLSLPROGRAM void main() {} ENDGLSL }"),
        subshader(&pass("", "#pragma only_renderers gles", "1")),
        subshader(&pass("", "#pragma exclude_renderers d3d11 xbox360", "1")),
        subshader(&format!("Tags {{ \"RenderPipeline\" = \"HDRenderPipeline\" }} {}", named("hd"))),
        subshader(&format!("PackageRequirements {{ \"com.example.absent\": \"1.0\" }} {}", named("needy"))),
    ];
    let output = compile(&(others.concat() + &subshader(&named("this")) + &subshader(&named("later"))));
    assert_eq!((ported(&output).subshader, pass_names(&output)), (5, vec!["this"]));
}

#[test]
fn renderers_are_ignored_where_they_would_leave_nothing() {
    assert_eq!(ported(&compile(&subshader(&pass("", "#pragma exclude_renderers d3d11", "1")))).subshader, 0);
}

#[test]
fn urp_is_taken_with_its_package_or_for_want_of_another() {
    let urp = subshader(&format!("Tags {{ \"RenderPipeline\" = \"UniversalPipeline\" }} {}", named("urp")));
    let both = Project::new(&(urp.clone() + &subshader(&named("plain"))));
    assert_eq!(pass_names(&both.compile(&Options::default())), ["plain"]);
    assert_eq!(pass_names(&both.compile(&Options { builtin_packages: true, ..Options::default() })), ["urp"]);
    assert_eq!(pass_names(&Project { packages: vec![URP], ..both }.compile(&Options::default())), ["urp"]);
    assert_eq!(ported(&compile(&urp)).subshader, 0);
}

#[test]
fn lod_and_index_choose_without_making_it_partial() {
    let project = Project::new(&[300, 200, 100].map(|lod| subshader(&format!("LOD {lod} {}", named("")))).concat());
    assert_eq!(ported(&project.compile(&Options { max_lod: Some(250), ..Options::default() })).subshader, 1);
    assert_eq!(ported(&project.compile(&Options { subshader: Some(2), ..Options::default() })).subshader, 2);
    let output = project.compile(&Options { subshader: Some(3), ..Options::default() });
    assert_eq!((output.status, codes(&output, Severity::Error)), (Status::Refused, vec!["no-subshader"]));
}

#[test]
fn a_later_subshader_stands_in_for_one_with_a_geometry_stage() {
    let output = compile(&(subshader(&pass("", "#pragma geometry geom", "1")) + &subshader(&named("simple"))));
    assert_eq!((output.status, pass_names(&output)), (Status::Partial, vec!["simple"]));
    assert_eq!(codes(&output, Severity::Error), ["unsupported-stage", "stand-in"]);
}

#[test]
fn a_lost_shadow_caster_keeps_its_subshader_but_cannot_stand_alone() {
    let caster = "Tags { \"LightMode\" = \"ShadowCaster\" }";
    let output = compile(&(subshader(&(named("main") + &broken(caster))) + &subshader(&named("later"))));
    assert_eq!((output.status, pass_names(&output)), (Status::Partial, vec!["main"]));
    assert_eq!(compile(&subshader(&(broken("") + &pass(caster, "", "1")))).status, Status::Refused);
}

#[test]
fn a_fallback_matters_only_when_it_is_needed() {
    let output = compile(&(subshader(&named("own")) + "Fallback \"Nowhere\""));
    assert!(ported(&output).passes.len() == 1 && output.diagnostics.is_empty() && output.shaders_named.is_empty());

    let project = Project::new(&(subshader(&broken("")) + "Fallback \"Middle\""))
        .with_shader("Middle", &(subshader(&broken("")) + "Fallback \"Last\""))
        .with_shader("Last", &subshader(&named("last")));
    let output = project.compile(&Options::default());
    assert_eq!((output.status, pass_names(&output)), (Status::Partial, vec!["last"]));
    assert_eq!(codes(&output, Severity::Error), ["unknown-name", "stand-in"]);
}

#[test]
fn a_shader_without_subshaders_is_its_fallback() {
    let output =
        Project::new("Fallback \"Real\"").with_shader("Real", &subshader(&named("real"))).compile(&Options::default());
    assert_eq!((&*ported(&output).name, pass_names(&output)), ("Main", vec!["real"]));
}

#[test]
fn the_fallback_lends_its_shadow_caster_when_shadows_are_wanted() {
    let caster = pass("Name \"lent\" Tags { \"LightMode\" = \"SHADOWCASTER\" }", "", "0");
    let project = Project::new(&(subshader(&named("own")) + "Fallback \"Middle\""))
        .with_shader("Middle", &(subshader(&broken("")) + "Fallback \"Last\""))
        .with_shader("Last", &subshader(&(broken("") + &caster)));
    assert_eq!(pass_names(&project.compile(&Options::default())), ["own"]);
    for options in [
        Options { shadow_caster: true, ..Options::default() },
        Options { variants: vec![words("SHADOWS_SCREEN")], ..Options::default() },
    ] {
        let output = project.compile(&options);
        assert_eq!((output.status, pass_names(&output)), (Status::Ported, vec!["own", "lent"]));
    }
}

#[test]
fn use_pass_brings_its_state_and_includes_and_takes_our_properties() {
    let lender = subshader(&format!(
        "Cull [_Side] {} {}",
        named("Glow"),
        pass("Name \"Glow\"", "#include \"Glow.hlsl\"", "GLOW")
    ));
    let project =
        Project::new(&format!("Properties {{ _Side (\"\", Float) = 1 }} {}", subshader("UsePass \"Far/Lender/GLOW\"")))
            .with_shader("Far/Lender", &(subshader(&named("other")) + &lender))
            .with("Far/Glow.hlsl", "#define GLOW 0.375");
    let output = project.compile(&Options::default());
    let [pass] = &ported(&output).passes[..] else { panic!("{:?}", pass_names(&output)) };
    assert_eq!(pass.state.as_ref().unwrap().cull_mode, CullMode::Front);
    assert!(output.modules[0].wgsl.contains("0.375"));
}

#[test]
fn use_pass_takes_both_forward_passes_of_a_surface_shader() {
    let output = compile(&subshader("UsePass \"Diffuse/FORWARD\""));
    let modes: Vec<_> = ported(&output).passes.iter().map(|pass| pass.light_mode.as_deref().unwrap()).collect();
    assert_eq!(modes, ["ForwardBase", "ForwardAdd"]);
}

#[test]
fn a_use_pass_that_leads_nowhere_makes_it_partial() {
    for reference in ["Nowhere/A", "Diffuse/ABSENT", "A"] {
        let output = compile(&subshader(&format!("{} UsePass \"{reference}\"", named("own"))));
        assert_eq!(
            (output.status, codes(&output, Severity::Error)),
            (Status::Partial, vec!["missing-shader"]),
            "{reference}"
        );
    }
}

#[test]
fn circles_of_references_end() {
    let borrowing =
        |from: &str| subshader(&format!("UsePass \"{from}/A\" ").repeat(50)) + &format!("Fallback \"{from}\"");
    let output = Project::new(&borrowing("B"))
        .with_shader("B", &borrowing("C"))
        .with_shader("C", &borrowing("B"))
        .compile(&Options::default());
    assert_eq!(output.status, Status::Refused);
    assert!(codes(&output, Severity::Error).contains(&"too-many-passes"));
}

#[test]
fn a_program_outside_a_pass_is_one() {
    let bare = named("bare").replacen("Pass {", "", 1).replace("ENDHLSL }", "ENDHLSL");
    assert_eq!(ported(&compile(&subshader(&bare))).passes.len(), 1);
}

#[test]
fn grab_passes_name_their_texture() {
    let output = compile(&subshader(&format!("GrabPass {{ }} GrabPass {{ Name \"G\" \"_Behind\" }} {}", named(""))));
    let passes: Vec<_> = ported(&output).passes.iter().map(|pass| (pass.kind, pass.grab_texture.as_deref())).collect();
    assert_eq!(
        passes,
        [(PassKind::Grab, Some("_GrabTexture")), (PassKind::Grab, Some("_Behind")), (PassKind::Draw, None)]
    );
}

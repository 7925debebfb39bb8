//! Keywords, and the variants that are written.

use super::*;

const PROGRAM: &str =
    "#pragma multi_compile LOW HIGH\n#pragma shader_feature_local_fragment _RIM_ON\n#pragma multi_compile __ UNUSED
#ifdef HIGH\n#define LEVEL 2\n#else\n#define LEVEL 1\n#endif";

fn project() -> Project {
    let properties = "Properties { [Toggle] _Rim (\"\", Float) = 1 }";
    Project::new(&format!("{properties} {}", subshader(&pass("", PROGRAM, "_RIM_ON ? LEVEL : -LEVEL"))))
}

/// The keywords and the module of each variant of the first pass.
fn variants(output: &Output) -> Vec<(String, &str)> {
    output.effect.as_ref().unwrap().passes[0].variants.iter().map(|it| (it.keywords.join(" "), &*it.module)).collect()
}

fn keywords(options: Options) -> Vec<String> {
    variants(&project().compile(&options)).into_iter().map(|(keywords, _)| keywords).collect()
}

#[test]
fn the_default_follows_the_sets_and_the_toggles() {
    assert_eq!(keywords(Options::default()), ["LOW _RIM_ON"]);
    assert_eq!(
        keywords(Options { keywords: words("HIGH UNKNOWN"), values: vec![("_Rim".into(), 0.0)], ..Options::default() }),
        ["HIGH"]
    );
}

#[test]
fn materials_replace_toggles_and_combine_with_listed_variants() {
    let options =
        Options { materials: vec![words("LOW STALE"), words("")], variants: vec![words("HIGH")], ..Options::default() };
    assert_eq!(keywords(options), ["LOW _RIM_ON", "HIGH _RIM_ON", "LOW", "HIGH"]);
}

#[test]
fn the_inspector_reaches_both_sides_of_a_toggle() {
    assert_eq!(keywords(Options { inspector_variants: true, ..Options::default() }), ["LOW _RIM_ON", "LOW"]);
}

#[test]
fn equal_modules_are_written_once_and_named_by_their_keywords() {
    let output = project().compile(&Options { all_variants: Some(8), ..Options::default() });
    let variants = variants(&output);
    assert_eq!((output.status, variants.len(), output.modules.len()), (Status::Ported, 8, 4));
    for (keywords, module) in
        [("LOW UNUSED _RIM_ON", "0.wgsl"), ("HIGH _RIM_ON", "0-HIGH.wgsl"), ("HIGH UNUSED", "0-HIGH-no__RIM_ON.wgsl")]
    {
        assert!(variants.contains(&(keywords.into(), module)), "{variants:?}");
    }
    assert!(output.wgsl("0-HIGH-no__RIM_ON.wgsl").unwrap().contains("-2"));
    assert_eq!(compile(&subshader(&(named("a") + &named("b")))).modules.len(), 1);
}

#[test]
fn past_the_cap_only_what_was_asked_for_is_written() {
    let sets: String = (0..80).map(|index| format!("#pragma multi_compile _ K{index}\n")).collect();
    let output = Project::new(&subshader(&pass("", &sets, "1")))
        .compile(&Options { all_variants: Some(256), ..Options::default() });
    assert_eq!((output.status, variants(&output).len()), (Status::Partial, 1));
    assert_eq!(codes(&output, Severity::Error), ["too-many-variants"]);
}

#[test]
fn shortcuts_give_each_light_its_own_shadows() {
    let pragmas = "#pragma multi_compile_fwdadd_fullshadows\n#pragma skip_variants POINT_COOKIE DIRECTIONAL_COOKIE";
    let output = Project::new(&subshader(&pass("", pragmas, "1")))
        .compile(&Options { all_variants: Some(99), ..Options::default() });
    let keywords: Vec<_> = variants(&output).into_iter().map(|(keywords, _)| keywords).collect();
    assert_eq!(
        keywords,
        ["DIRECTIONAL", "POINT", "SPOT", "DIRECTIONAL SHADOWS_SCREEN", "SHADOWS_DEPTH SPOT", "POINT SHADOWS_CUBE"]
    );
}

#[test]
fn an_error_in_many_variants_is_reported_once() {
    let code =
        "#pragma multi_compile _ A\n#pragma multi_compile _ BAD\n#if A\n#endif\n#if !BAD\n#define fine 1\n#endif";
    let output = Project::new(&subshader(&pass("", code, "fine")))
        .compile(&Options { all_variants: Some(4), ..Options::default() });
    assert_eq!((output.status, variants(&output).len()), (Status::Partial, 2));
    assert_eq!(codes(&output, Severity::Error), ["unknown-name"]);
    assert!(output.diagnostics[0].render(false).contains("in the variant `BAD`"));
}

#[test]
fn the_platform_is_direct3d_on_a_desktop() {
    let code = "#pragma target 4.5
#if !(SHADER_API_D3D11 && SHADER_TARGET == 45 && UNITY_PASS_FORWARDADD && UNITY_COLORSPACE_GAMMA && UNITY_VERSION == 202130)
#error wrong platform\n#endif
#ifdef SHADER_STAGE_FRAGMENT\n#define STAGE 0.625\n#else\n#define STAGE 0.125\n#endif";
    let output = compile(&subshader(&pass("Tags { \"LightMode\" = \"forwardadd\" }", code, "STAGE")));
    ported(&output);
    assert!(output.modules[0].wgsl.contains("0.625") && !output.modules[0].wgsl.contains("0.125"));
}

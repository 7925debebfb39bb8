//! Where includes are found.

use shaderport::effect::Library;

use super::*;

const CORE: &str = "com.unity.render-pipelines.core";
const COMMON: &str = "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl";

fn including(name: &str, color: &str) -> Project {
    Project::new(&subshader(&pass("", &format!("#include \"{name}\""), color)))
}

#[test]
fn nearer_folders_come_first() {
    let options =
        Options { include_dirs: vec!["Extra".into()], unity_includes: Some("Unity".into()), ..Options::default() };
    let folders = ["Game/Assets/Shaders/Inner", "Game/Assets/Shaders", "Extra", "Unity", "Game"];
    for first in 0..folders.len() {
        let project = including("Inner\\\\outer.HLSL", "VALUE")
            .with("Game/Assets/Shaders/Inner/Outer.hlsl", "#include \"Value.hlsl\"");
        let project = folders[first..]
            .iter()
            .fold(project, |it, folder| it.with(&format!("{folder}/Value.hlsl"), "#define VALUE 1"));
        let output = project.compile(&options);
        ported(&output);
        let value_in = |folder| Path::new(folder).join("Value.hlsl");
        assert_eq!(output.files_read.last(), Some(&value_in(folders[first])));
        assert_eq!(output.files_missing, folders[..first].iter().copied().map(value_in).collect::<Vec<_>>());
    }
}

#[test]
fn an_assets_path_works_outside_a_project() {
    for place in ["Game/Assets/Lib/A.hlsl", "Game/Lib/A.hlsl"] {
        let project = Project { root: None, ..including("Assets/Lib/A.hlsl", "A").with(place, "#define A 1") };
        ported(&project.compile(&Options::default()));
    }
}

#[test]
fn a_leading_slash_means_the_project_before_the_disk() {
    let project = including("/Assets/A.hlsl", "A").with("/Assets/A.hlsl", "#define A 0.125");
    assert!(project.compile(&Options::default()).modules[0].wgsl.contains("0.125"));
    let project = project.with("Game/Assets/A.hlsl", "#define A 0.625");
    assert!(project.compile(&Options::default()).modules[0].wgsl.contains("0.625"));
}

#[test]
fn a_package_is_whole_from_the_disk_or_whole_from_the_library() {
    let on_disk = |project: Project| Project {
        packages: vec![CORE],
        ..project.with(&COMMON.replace("Packages", "Shelf"), "#define PI 3")
    };
    let project = on_disk(including(COMMON, "PI"));
    assert_eq!(ported(&project.compile(&Options::default())).libraries, [Library::Packages]);
    let built_in = Options { builtin_packages: true, ..Options::default() };
    assert_eq!(ported(&project.compile(&built_in)).libraries, [Library::BuiltInPackages]);

    let output = on_disk(including(&COMMON.replace("Common", "Macros"), "1")).compile(&Options::default());
    assert_eq!(codes(&output, Severity::Error), ["missing-include"]);
}

#[test]
fn a_built_in_package_uses_the_projects_other_packages() {
    let shader = || including("Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl", "1");
    let compiler = Compiler::new();
    ported(&compiler.compile(MAIN, &shader(), &Options::default()));
    let project =
        Project { packages: vec![CORE], ..shader().with(&COMMON.replace("Packages", "Shelf"), "#error the real one") };
    let output = compiler.compile(MAIN, &project, &Options::default());
    assert!(messages(&output)[0].contains("the real one"), "{:?}", messages(&output));
}

#[test]
fn what_is_missing_is_named_by_cause() {
    let cases = [
        ("Nowhere.cginc", "missing-include"),
        ("Packages/com.example.water/Waves.hlsl", "missing-package"),
        ("Packages/com.unity.render-pipelines.high-definition/Runtime/Any.hlsl", "unsupported-pipeline"),
    ];
    for (name, code) in cases {
        let output = including(name, "1").compile(&Options::default());
        assert_eq!((output.status, codes(&output, Severity::Error)), (Status::Refused, vec![code]));
        assert_eq!(output.diagnostics[0].location.line(), 4);
    }
}

#[test]
fn only_cg_gets_automatic_includes_and_upgrades() {
    let hlsl = subshader(&pass("", "", "mul(UNITY_MATRIX_MVP, _Object2World[0])"));
    assert_eq!(compile(&hlsl).status, Status::Refused);
    let cg = hlsl.replace("HLSL", "CG");
    let output = compile(&cg);
    assert_eq!(ported(&output).libraries, [Library::BuiltIn]);
    assert!(output.modules[0].wgsl.contains("UnityObjectToClipPos("));
    assert_eq!(compile(&format!("// UNITY_SHADER_NO_UPGRADE\n{cg}")).status, Status::Refused);
}

#[test]
fn a_reused_compiler_sees_an_edited_include() {
    let compiler = Compiler::new();
    for value in ["0.125", "0.625"] {
        let project = including("V.hlsl", "V").with("Game/V.hlsl", &format!("#define V {value}"));
        assert!(compiler.compile(MAIN, &project, &Options::default()).modules[0].wgsl.contains(value));
    }
}

#[test]
fn a_reused_compiler_places_errors_in_text_that_it_has_let_go() {
    let shared = "HLSLINCLUDE\nfloat4 tint() { return typo; }\nENDHLSL";
    let body = format!("{shared} SubShader {{ {} }}", pass("", "", "tint()"));
    let (project, compiler) = (Project::new(&body), Compiler::new());
    for _ in 0..3 {
        let output = compiler.compile(MAIN, &project, &Options::default());
        let location = &output.diagnostics[0].location;
        assert_eq!((location.file.path(), location.line(), location.column()), (Path::new(MAIN), 2, 24));
    }
}

//! `shaderport test`.

use std::fs;

use crate::sandbox::{Ran, Sandbox, shader};

fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s/A.shader", shader("A", "", "_Color * 0.5")).write("s/Bad.shader", shader("Bad", "", "typo"));
    sandbox.run("test").expect(1, &["s/A.snap/0.wgsl is missing", "0 passed, 2 failed", "--update"]);
    assert!(!sandbox.has("s/A.snap"));
    sandbox.run("test --update").expect(0, &["2 updated"]);
    sandbox
}

#[test]
fn text_snapshots_pass_from_any_folder_with_any_line_ends_and_no_gpu() {
    let sandbox = stored();
    assert!(sandbox.read("s/Bad.snap/diagnostics.txt").starts_with("refused\nBad.shader:10:44: error["));
    sandbox.write("s/A.snap/0.wgsl", sandbox.read("s/A.snap/0.wgsl").replace('\n', "\r\n"));
    Ran::of(sandbox.command("test").env("WGPU_BACKEND", "noop").arg(sandbox.path("s"))).expect(0, &["2 passed"]);
    Ran::of(sandbox.command("test Bad.shader").current_dir(sandbox.path("s"))).expect(0, &["1 passed"]);
}

#[test]
fn a_one_line_edit_shows_as_a_one_line_diff() {
    let sandbox = stored();
    let ran =
        sandbox.write("s/A.shader", shader("A", "", "_Color * 0.25")).run("test s").expect(1, &["1 passed, 1 failed"]);
    let changed: Vec<&str> =
        ran.stdout.lines().filter(|line| line.starts_with("+ ") || line.starts_with("- ")).collect();
    assert!(changed.len() == 2 && changed[0].contains("0.5") && changed[1].contains("0.25"), "{}", ran.stdout);
    sandbox.run("test s --update").expect(0, &["1 updated"]);
    sandbox.run("test s").expect(0, &[]);
}

#[test]
fn snapshots_that_nothing_gives_fail_until_they_are_removed() {
    let sandbox = stored();
    fs::remove_file(sandbox.path("s/Bad.shader")).unwrap();
    sandbox.write("s/A.snap/1.wgsl", "").write("s/A.snap/notes.txt", "mine");
    sandbox.run("test").expect(1, &["1.wgsl is no longer produced", "FAILED  s/Bad.snap"]);
    sandbox.run("test --update").expect(0, &[]);
    assert_eq!(
        ["s/Bad.snap", "s/A.snap/1.wgsl", "s/A.snap/notes.txt"].map(|file| sandbox.has(file)),
        [false, false, true]
    );
}

#[test]
fn snapshots_can_live_elsewhere() {
    let sandbox = Sandbox::new();
    sandbox.write("s/x/A.shader", shader("A", "", "1")).run("test s --snapshots kept --update").expect(0, &[]);
    assert!(sandbox.has("kept/x/A.snap/effect.json") && !sandbox.has("s/x/A.snap"));
}

#[test]
fn probes_are_never_accepted_by_update() {
    let sandbox = stored();
    let scene = |red: f32| {
        format!(
            "[[scene]]\nsize = [2, 2]\nfloat = true\nset = {{ _Color = [1, 0.5, -2, 1] }}\nprobes = [{{ at = [1, 1], rgba = [{red}, 0.25, -1, 0.5] }}]"
        )
    };
    sandbox.write("s/A.scene.toml", scene(0.5)).run("test").expect(0, &[]);
    sandbox
        .write("s/A.scene.toml", scene(0.6))
        .run("test --update")
        .expect(1, &["pixel 1,1 is [0.5, 0.25, -1.0, 0.5]"]);
    sandbox.run("test --text-only").expect(0, &[]);
    Ran::of(sandbox.command("test").env("WGPU_BACKEND", "noop")).expect(2, &["--text-only"]);
}

#[test]
fn threads_draw_each_shader_with_its_own_result_and_report_in_order() {
    let sandbox = Sandbox::new();
    for index in 0..8 {
        let red = f64::from(index) / 8.0;
        let scene =
            format!("[[scene]]\nsize = [2, 2]\nfloat = true\nprobes = [{{ at = [1, 1], rgba = [{red}, 0, 0, 1] }}]");
        sandbox.write(&format!("{index}.shader"), shader("A", "", &format!("float4({red}, 0, 0, 1)")));
        sandbox.write(&format!("{index}.scene.toml"), scene);
    }
    let lines: String = (0..8).map(|index| format!("updated {index}.shader\n")).collect();
    sandbox.run("test --update --jobs 4").expect(0, &[&lines, "0 failed"]);
}

#[test]
fn a_picture_that_differs_beyond_the_tolerance_leaves_a_difference_image() {
    let sandbox = stored();
    let scene = |red: f32| {
        format!("[[scene]]\nname = \"half\"\nsize = \"4x4\"\nscale = [0.5, 1, 1]\nset._Color = [{red}, 0, 0, 1]")
    };
    sandbox.write("s/A.scene.toml", scene(0.8)).run("test").expect(1, &["half.png is missing"]);
    sandbox.run("test --update").expect(0, &[]);
    sandbox.write("s/A.scene.toml", scene(0.81)).run("test").expect(0, &[]);
    sandbox.write("s/A.scene.toml", scene(0.4)).run("test").expect(1, &["differs in 8 of 16 pixels, by up to 51/255"]);
    let difference = image::open(sandbox.path("s/A.snap/half.diff.png")).unwrap().into_rgba8();
    assert_eq!([difference[(0, 0)].0, difference[(1, 0)].0], [[0, 0, 0, 255], [153, 0, 0, 255]]);
    sandbox.run("test --update").expect(0, &[]);
    assert!(!sandbox.has("s/A.snap/half.diff.png"));
}

#[test]
fn a_default_picture_is_compared_once_it_is_stored() {
    let sandbox = stored();
    sandbox.run("test --pictures --update").expect(0, &["1 updated"]);
    sandbox.write("s/A.shader", shader("A", "", "_Color")).run("test").expect(1, &["default.png differs"]);
}

#[test]
fn a_bad_scene_file_gets_a_message_that_names_the_cause() {
    let sandbox = stored();
    for (text, cause) in [
        ("[[scene]]\nsize = “4x4”", "curly quotes"),
        ("```toml\n[[scene]]\n```", "Markdown fence"),
        ("1 [[scene]]\n2 time = 1", "line numbers"),
        ("size = \"4x4\"", "[[scene]]"),
        ("[[scene]]\nname = \"../x\"", "names a file"),
        ("[[scene]]\npicture = false", "tests nothing"),
        ("[[scene]]\ntime = 1\nsizee = \"4x4\"", "A.scene.toml:3:1"),
        ("[[scene]]\nset._Nope = 1", "_Nope"),
    ] {
        sandbox.write("s/A.scene.toml", text).run("test s/A.shader").expect(1, &[cause]);
    }
}

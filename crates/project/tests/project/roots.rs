//! What a shader may read.

use shaderport_project::Settings;
use shaderport_project::shaderport::{MAX_FILE_BYTES, Status};

use crate::{Tree, including, messages};

const SECRET: &str = "#error hunter2\n";

/// Asserts that the project's shader is refused for `reason`, with nothing of the secret shown.
#[track_caller]
fn assert_refused(tree: &Tree, include: &str, reason: &str) {
    let result = &tree.write("Game/Assets/A.shader", including(include)).port(&["Game/Assets/A.shader"])[0];
    let text = messages(result);
    assert!(result.status == Status::Refused && text.contains(reason) && !text.contains("hunter2"), "{text}");
}

#[test]
fn outside_the_roots_only_shader_files_are_read() {
    let tree = Tree::new();
    tree.write("key.txt", SECRET).write("Game/.env", SECRET).write("notes.meta", SECRET);
    assert_refused(&tree, "../../key.txt", "outside the project");
    assert_refused(&tree, "../../notes.meta", "outside the project");
    assert_refused(&tree, tree.path("key.txt").to_str().unwrap(), "outside the project");
    assert_refused(&tree, "../.env", "hidden");

    for (file, include) in [("Shared.cginc", "../../Shared.cginc"), ("Game/Other/values.txt", "../Other/values.txt")] {
        tree.write(file, "#define VALUE 0.125").write("Game/Assets/A.shader", including(include));
        assert!(tree.wgsl("Game/Assets/A.shader", Settings::default()).contains("0.125"));
    }
}

#[test]
fn a_node_project_is_no_package_root() {
    let tree = Tree::new();
    tree.write("site/package.json", r#"{"name": "site"}"#).write("site/config.json", SECRET);
    tree.write("Game/Packages/manifest.json", r#"{"dependencies": {"site": "file:../../site"}}"#);
    assert_refused(&tree, "Packages/site/config.json", "outside the project");
}

#[test]
fn an_include_folder_is_a_root() {
    let tree = Tree::new();
    tree.write("lib/values.h", "#define VALUE 0.125").write("s/A.shader", including("values.h"));
    let mut settings = Settings::default();
    settings.options.include_dirs.push(tree.path("lib"));
    assert!(tree.wgsl("s/A.shader", settings).contains("0.125"));
}

#[test]
fn a_file_past_the_size_limit_is_not_read() {
    let tree = Tree::new();
    tree.write("Game/Assets/Big.cginc", "");
    let file = std::fs::File::create(tree.path("Game/Assets/Big.cginc")).unwrap();
    file.set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_refused(&tree, "Big.cginc", "limit of 16 MiB");
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_does_not_lead_out() {
        let tree = Tree::new();
        tree.write("home/key", SECRET).write("Game/Packages/manifest.json", "{}").write("Game/Assets/A.shader", "");
        symlink(tree.path("home/key"), tree.path("Game/Assets/Key.cginc")).unwrap();
        symlink(tree.path("home/key"), tree.path("Game/Assets/Key.shader")).unwrap();
        symlink(tree.path("home"), tree.path("Game/Assets/Home")).unwrap();
        symlink(tree.path("home"), tree.path("Game/Packages/com.me.home")).unwrap();
        for include in ["Key.cginc", "Home/key", "Packages/com.me.home/key"] {
            assert_refused(&tree, include, "outside the project");
        }
        assert!(tree.port(&["Game"]).iter().all(|result| !messages(result).contains("hunter2")));
    }

    #[test]
    fn a_package_behind_a_link_is_a_root() {
        let tree = Tree::new();
        tree.write("fx/package.json", r#"{"name": "com.me.fx"}"#).write("fx/values.inc", "#define VALUE 0.125");
        tree.write("Game/Packages/manifest.json", "{}");
        tree.write("Game/Assets/A.shader", including("Packages/com.me.fx/values.inc"));
        symlink(tree.path("fx"), tree.path("Game/Packages/com.me.fx")).unwrap();
        assert!(tree.wgsl("Game", Settings::default()).contains("0.125"));
    }

    #[test]
    fn pipes_and_loops_do_not_hang_a_run() {
        let tree = Tree::new();
        tree.write("Game/Assets/A.shader", "");
        let pipes = ["Game/Assets/Pipe.cginc", "Game/Assets/Pipe.shader"].map(|name| tree.path(name));
        assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
        symlink("Loop.cginc", tree.path("Game/Assets/Loop.cginc")).unwrap();
        symlink("..", tree.path("Game/Assets/Up")).unwrap();
        assert_refused(&tree, "Pipe.cginc", "a pipe or a device");
        assert_refused(&tree, "Loop.cginc", "symbolic links");
        assert_eq!(tree.port(&["Game"]).len(), 2);
    }
}

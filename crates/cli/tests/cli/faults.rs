//! Full disks, closed pipes, kills, and runs that meet.

use std::process::Stdio;

use crate::sandbox::{Sandbox, shader};

fn many(value: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    fill(&sandbox, value);
    sandbox
}

fn fill(sandbox: &Sandbox, value: &str) {
    for number in 0..20 {
        sandbox.write(&format!("s/{number}.shader"), shader("S", "", value));
    }
}

#[test]
fn a_closed_pipe_does_not_stop_the_work() {
    let sandbox = many("1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = sandbox.command("port s -o out").stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
    assert_eq!((status.code(), sandbox.tree("out").len()), (Some(0), 40));
}

#[test]
fn an_output_folder_that_cannot_be_made_is_named() {
    let sandbox = many("1");
    sandbox.write("file", "").run("port s -o file/out").expect(1, &["cannot create the folder `file/out`"]);
}

#[test]
fn runs_on_one_folder_take_turns() {
    let sandbox = many("1");
    let start = |number| {
        sandbox.command(&format!("port s -o out -q --keyword K{number}")).stderr(Stdio::null()).spawn().unwrap()
    };
    let runs: Vec<_> = (0..4).map(start).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    sandbox.run("port s -o alone").expect(0, &[]);
    assert!(sandbox.tree("out") == sandbox.tree("alone"));
}

#[test]
fn a_killed_run_leaves_whole_files_and_the_next_one_finishes() {
    let sandbox = many("0.125");
    sandbox.run("port s -o out").expect(0, &[]);
    fill(&sandbox, "0.375");
    let mut run = sandbox.command("port s -o out").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    std::io::Read::read_exact(run.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(sandbox.tree("out").values().all(|bytes| bytes.ends_with(b"}\n")));
    fill(&sandbox, "0.625");
    sandbox.run("port s -o out").expect(0, &[]);
    sandbox.run("port s -o fresh").expect(0, &[]);
    assert!(sandbox.tree("out") == sandbox.tree("fresh"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_earlier_output_whole() {
    use crate::sandbox::Ran;

    let sandbox = Sandbox::new();
    sandbox.write("A.shader", shader("A", "", "_Color")).run("port A.shader -o out").expect(0, &[]);
    let before = sandbox.tree("out");
    let long: String = (0..400).map(|number| format!("x = sin(x + {number});")).collect();
    sandbox.write("A.shader", shader("B", &format!("float4 f(float4 x) {{ {long} return x; }}"), "f(_Color)"));
    // A limit on the size of files makes writes fail as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" port A.shader -o out",
        env!("CARGO_BIN_EXE_shaderport"),
    ]);
    Ran::of(limited.current_dir(sandbox.path(""))).expect(1, &["cannot write `out/A/0.wgsl`"]);
    assert!(sandbox.tree("out") == before);
    sandbox.run("port A.shader -o out").expect(0, &[]);

    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Ran::of(sandbox.command("check A.shader --json").stdout(full)).expect(1, &["cannot write to standard output"]);
}

//! Branches and loops.

use shaderport_tests::*;

use super::{assert_result, source};

#[test]
fn cases_fall_through() {
    let declarations = "float run(int x) { float r = 0;
        switch (x) { case 1: r += 1; case 2: r += 10; break; default: r += 100; case 3: r += 1000; } return r; }";
    assert_result(
        declarations,
        "return float4(run(_A.x), run(_A.y), run(_A.z), run(_A.w));",
        [11.0, 10.0, 1000.0, 1100.0],
    );
}

#[test]
fn continue_leaves_a_switch_that_falls_through() {
    let body = "float r = 0;
        for (int i = 0; i < _A.z; i++) { switch (i) { case 0: r += 1; case 1: continue; } r += 10; } return r;";
    assert_result("", body, [11.0]);
}

#[test]
fn a_variable_lives_on_between_turns_and_after_its_loop() {
    let body = "float kept, sum = 0; for (int i = 0; i < _A.z; i++) { if (i == 0) kept = 5; else sum += kept; }
        return float4(sum, i, kept, 0);";
    assert_result("", body, [10.0, 3.0, 5.0]);
}

#[test]
fn a_step_sees_what_the_body_set() {
    let body = "float stride, turns = 0; for (float x = 0; x < 10; x += stride) { stride = _A.y + turns; turns++; } return turns;";
    assert_result("", body, [4.0]);
}

#[test]
fn a_function_may_end_in_a_loop_or_a_switch() {
    let declarations = "float first(float x) { while (true) { if (x > 5) return x; x *= 2; } }
        float pick(int x) { switch (x) { case 1: return 7; default: return 8; } }";
    assert_result(declarations, "return float4(first(_A.x), pick(_A.x), pick(_A.y), 0);", [8.0, 7.0, 8.0]);
}

#[test]
fn a_long_else_if_chain_takes_one_branch() {
    let links: String = (0..300).map(|at| format!("if (x <= {at}) r += {at}; else ")).collect();
    let declarations = format!("float run(int x) {{ float r = 0; {links} r -= 1; return r; }}");
    let body = "return float4(run(_A.x), run(_A.z * 4), run(_A.x + 298), run(_A.w * 100));";
    assert_result(&declarations, body, [1.0, 12.0, 299.0, -1.0]);
}

#[test]
fn a_long_sum_is_cut_into_pieces() {
    assert_result("", &format!("return _A.x{};", " + _A.y".repeat(1000)), [2001.0]);
}

#[test]
fn derivatives_survive_a_discarded_or_skipping_neighbour() {
    let picture = render(&source("", "clip(pixel.x - 1); return ddx(pixel.x * 3);"), &exact(2, 2));
    assert_pixel(&picture, [0, 0], [0.0], 0.0);
    assert_pixel(&picture, [1, 0], [3.0], 1e-5);
    let picture = render(&source("", "return pixel.x > 1 && ddx(pixel.x * pixel.x) == 2;"), &exact(2, 2));
    assert_pixel(&picture, [1, 0], [1.0], 0.0);
}

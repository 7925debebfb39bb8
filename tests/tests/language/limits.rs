//! Large programs, on a small stack.

use std::fmt::Write;

use super::{assert_refused, assert_result, source, wgsl};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn nested_ifs(depth: usize, inside: &str) -> String {
    format!("float r = 0; {} {inside} return r;", "if (_A.x > r) ".repeat(depth))
}

/// `f0` does `first`, and each further function calls the one before it.
fn call_chain(length: usize, parameters: &str, first: &str, call: impl Fn(usize) -> String) -> String {
    let mut text = format!("sampler2D _T, _U; float f0({parameters}) {{ return {first}; }}\n");
    for at in 1..length {
        writeln!(text, "float f{at}({parameters}) {{ return {}; }}", call(at - 1)).unwrap();
    }
    text
}

#[test]
fn blocks_nest_up_to_the_limit() {
    on_small_stack(|| {
        let tall = format!("r = r{};", " * _A.y".repeat(100));
        assert!(wgsl(&source("", &nested_ifs(56, &tall))).contains("_A.y * "));
        assert_refused(&source("", &nested_ifs(57, "r = 1;")), "too-complex", "more than 56 deep");
    });
}

#[test]
fn a_texture_is_passed_down_a_long_chain_of_calls() {
    on_small_stack(|| {
        let functions = call_chain(60, "sampler2D s", "tex2D(s, 0).r", |callee| format!("f{callee}(s) + 1"));
        assert!(wgsl(&source(&functions, "return f59(_T);")).contains("textureSample(_T"));
    });
}

#[test]
fn copies_of_functions_are_counted() {
    let parameters: Vec<_> = (0..16).map(|at| format!("sampler2D s{at}")).collect();
    let shifted: String = (0..15).map(|at| format!(", s{at}")).collect();
    let call = |callee| format!("f{callee}(_T{shifted}) + f{callee}(_U{shifted})");
    let functions = call_chain(17, &parameters.join(", "), "tex2D(s0, 0).r", call);
    let body = format!("return f16({});", ["_T"; 16].join(", "));
    assert_refused(&source(&functions, &body), "too-complex", "more than 2048");
}

#[test]
fn an_operand_that_is_used_twice_is_written_once() {
    let nest = |open: &str, close: &str| format!("return ({}_A{}).x;", open.repeat(12), close.repeat(12));
    let declarations = "Texture2DArray _Layers; SamplerState sampler_Layers;";
    for body in [nest("pow(", ", 4)"), nest("_Layers.Sample(sampler_Layers, ", ".xyz)"), nest("_Layers.Load(", ")")] {
        assert!(wgsl(&source(declarations, &body)).len() < 10_000, "{body}");
    }
}

#[test]
fn the_deepest_program_still_draws() {
    assert_result("", &nested_ifs(56, &format!("r = _A.y{};", " * _A.x".repeat(100))), [2.0]);
}

#[test]
fn an_array_may_be_longer_than_a_constructor_of_wgsl() {
    let numbers: String = (0..2050).map(|number| format!("{number},")).collect();
    let declarations = format!("static const int table[] = {{ {numbers} }};");
    // Not drawn: a software driver takes a minute to compile so large a table.
    let text = wgsl(&source(&declarations, "return table[(int)_A.x];"));
    assert!(text.contains("array<i32, 1024>(1024,"), "{text}");
    assert!(text.contains("table[u32(_e1) / 1024u][u32(_e1) % 1024u]"), "{text}");
    naga::front::wgsl::parse_str(&text).unwrap();
}

#[test]
fn a_loop_that_never_ends_is_refused() {
    assert_refused(&source("", "float r = 0; while (true) { r += _A.x; } return r;"), "not-in-webgpu", "never ends");
}

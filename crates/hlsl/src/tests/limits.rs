//! Test threads have 2 MB of stack, which is what the library promises to fit.

use super::{Bench, errors, module};

fn assert_refused(text: &str) {
    let errors = errors(text);
    assert!(errors[0].contains("limit"), "{errors:?}");
}

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_works_below_the_limit_and_is_refused_above() {
    for (open, close) in
        [("(", ")"), ("- ", ""), ("abs(", ")"), ("float(", ")"), ("(float)", ""), ("", ".x"), ("x = ", "")]
    {
        let text = |depth| format!("float main(float x) {{ return {}; }}", nest(open, "x", close, depth));
        module(&text(95));
        assert_refused(&text(5000));
    }
    for open in ["{", "if (x) {", "for (;;) {", "switch (1) { case 1:"] {
        let text = |depth| format!("void main(bool x) {{ {} }}", nest(open, "x = !x;", "}", depth));
        module(&text(45));
        assert_refused(&text(5000));
    }
    assert_refused(&format!("#define f(x) x\nint a = {};", nest("f(", "1", ")", 500)));
    assert_refused(&format!("#if {}\n#endif", nest("(", "1", ")", 5000)));
}

#[test]
fn chains_of_declarations_are_bounded() {
    let chain = |first: &str, link: fn(usize, usize) -> String, last: &str, length: usize| {
        let links: String = (1..=length).map(|index| link(index, index - 1)).collect();
        format!("{first} {links} {}", last.replace('@', &length.to_string()))
    };
    let calls = |length| {
        chain(
            "float f0() { return 1; }",
            |a, b| format!("float f{a}() {{ return f{b}(); }}"),
            "float main() { return f@(); }",
            length,
        )
    };
    module(&calls(70));
    assert_refused(&calls(2000));
    assert_refused(&chain(
        "static float g0;",
        |a, b| format!("static float g{a} = g{b};"),
        "float main() { return g@; }",
        2000,
    ));
    assert_refused(&chain(
        "struct S0 {};",
        |a, b| format!("struct S{a} {{ S{b} x, y; }};"),
        "void main() { S@ s; }",
        2000,
    ));
    assert_refused(&chain(
        "struct S0 {};",
        |a, b| format!("struct S{a} {{ S{b} x, y; }};"),
        "void main() { S@ s; }",
        30,
    ));
}

#[test]
fn a_long_sum_is_cut_into_shallow_trees() {
    let module = module(&format!("float main(float x) {{ return x{}; }}", " + x".repeat(10_000)));
    assert!(module.functions[module.entries[0]].locals.len() > 100);
}

#[test]
fn explosions_are_refused() {
    let macros: String = (1..40).map(|index| format!("#define m{index} m{0} m{0}\n", index - 1)).collect();
    assert_refused(&format!("{macros}m39"));
    assert_refused("void main() { float4 a[1000000000]; }");
    assert_refused("void main() { float a[1000][1000]; }");
    let mut bench = Bench::new();
    bench.file("loop", "#include \"loop\"");
    assert!(bench.check("#include \"loop\"").unwrap_err()[0].contains("includes within one another"));
}

//! What the IR promises about its shape.

use super::module;
use crate::ir::*;

/// The lines on which the functions that `main` reaches are declared.
fn reached(lines: &[&str]) -> Vec<usize> {
    let text = lines.join("\n");
    let module = module(&text);
    let callees = module.functions.values().filter(|function| &*function.name != "main");
    callees.map(|function| text[..function.span.start as usize].matches('\n').count()).collect()
}

#[test]
fn overloads_prefer_spreading_to_converting_to_cutting() {
    let call = |argument: &str| {
        let main = format!("void main() {{ f({argument}); }}");
        reached(&["void f(half2 x) {}", "void f(float2 x) {}", "void f(int3 x) {}", "void f(half4 x) {}", &main])
    };
    assert_eq!(call("half2(1, 2)"), [0]);
    assert_eq!(call("1.0"), [1]);
    assert_eq!(call("float3(1, 2, 3)"), [2]);
    assert_eq!(call("float4(1, 2, 3, 4)"), [3]);
}

#[test]
fn a_function_sees_only_the_overloads_above_it() {
    let lines = ["void f(float x) {}", "void g() { f(1); }", "void f(int x) {}", "void main() { g(); }"];
    assert_eq!(reached(&lines), [0, 1]);
}

#[test]
fn a_prototype_leads_to_its_definition() {
    assert_eq!(reached(&["void f(int x = 1);", "void main() { f(); }", "void f(float x) {}", "void f(int x) {}"]), [3]);
}

#[test]
fn unreached_code_is_not_checked() {
    let module = module("float u; void bad() { 1 +; } void main() { if (OFF && u > 0) missing(); return; missing(); }");
    assert_eq!(module.functions.len(), 1);
    assert!(matches!(
        module.functions[module.entries[0]].body[..],
        [Statement { kind: StatementKind::Return(None), .. }]
    ));
}

#[test]
fn an_operand_is_held_only_if_a_later_one_changes_it() {
    let temporaries = |expression: &str| {
        let text = format!(
            "float bump(inout float v) {{ return ++v; }} float main(float a, float b) {{ return {expression}; }}"
        );
        let module = module(&text);
        module.functions[module.entries[0]].locals.len()
    };
    assert_eq!([temporaries("bump(a)"), temporaries("b + bump(a)"), temporaries("a + bump(a)")], [0, 1, 2]);
}

#[test]
fn a_uniform_that_is_assigned_to_becomes_a_static() {
    let module = module("float u; float main() { u += 1; return u; }");
    let storages: Vec<_> =
        module.globals.values().map(|global| (&*global.name, global.storage == Storage::Uniform)).collect();
    assert_eq!(storages, [("u", false), ("u", true)]);
    assert!(!module.functions[module.entries[0]].is_pure);
}

#[test]
fn this_is_inout_only_where_a_method_writes_it() {
    let module = module(
        "struct S { float v; float get() { return v; } void add() { v += get(); } }; void main(S s) { s.add(); }",
    );
    let directions: Vec<_> = module.functions.values().map(|function| function.parameters[0].direction).collect();
    assert_eq!(directions, [Direction::In, Direction::InOut, Direction::In]);
}

#[test]
fn assigning_to_a_cast_writes_each_part() {
    let module = module("void main(float a[4], float b[2]) { (float[2])a = b; }");
    let body = &module.functions[module.entries[0]].body;
    assert_eq!(body.iter().filter(|statement| matches!(statement.kind, StatementKind::Store { .. })).count(), 2);
}

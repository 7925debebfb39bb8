//! Operators, matrices, assignments and calls.

use super::assert_result;

#[test]
fn several_components_are_assigned_at_once() {
    assert_result("", "float4 v = _A; v.zx = v.xz * 10; v.yw += 1; return v;", [30.0, 3.0, 10.0, 5.0]);
    assert_result("", "float4 v = _A; v.wzyx = v; return v;", [4.0, 3.0, 2.0, 1.0]);
    assert_result("", "float4 v = _A; v.yz = v.zy; return v;", [1.0, 3.0, 2.0, 4.0]);
}

#[test]
fn matrix_members_swap_without_losing_one() {
    let body = "float2x2 m = (float2x2)_A; m._m01_m10 = m._m10_m01; return float4(m[0], m[1]);";
    assert_result("", body, [1.0, 3.0, 2.0, 4.0]);
}

#[test]
fn an_index_that_the_store_changes_is_read_first() {
    let body = "int2x2 m = int2x2(_A.x, 0, 0, 0); m[m._11].yx = int2(7, 8); return float4(m[0], m[1]);";
    assert_result("", body, [1.0, 0.0, 8.0, 7.0]);
}

#[test]
fn matrices_work_component_by_component() {
    let body = "float2x2 m = (float2x2)_A; float2x2 r = -(m * m) / 2 + (m > 2 ? m : 0); return float4(r[0], r[1]);";
    assert_result("", body, [-0.5, -2.0, -1.5, -4.0]);
}

#[test]
fn matrices_that_wgsl_lacks_work() {
    let body = "int2x2 i = (int2x2)_A; float1x2 row = _A.xy; float2x1 column = _A.zw; bool2x2 odd = i % 2;
        return float4(mul(row, column)._11, (i << 1)[1].y, odd._21, mul(column, row)._21);";
    assert_result("", body, [11.0, 8.0, 1.0, 4.0]);
}

#[test]
fn a_matrix_times_an_even_vector_is_still_a_product() {
    let body = "float2x2 m = (float2x2)_A; return float4(mul(m, _A.yy), mul((float2)_A.y, m));";
    assert_result("", body, [6.0, 14.0, 8.0, 12.0]);
}

#[test]
fn structs_and_matrices_can_be_selected() {
    let body = "P a = { 1, _A.y }; P b = { 3, _A.w }; P c = a; float2x2 m = _A.x > 0 ? (float2x2)_A : (float2x2)0;
        c = _A.x > 5 ? a : b; return float4(c.x, c.y, m[0]);";
    assert_result("struct P { float x, y; };", body, [3.0, 4.0, 1.0, 2.0]);
}

#[test]
fn dividing_an_integer_by_zero_sets_every_bit() {
    let body = "uint a = _A.z; uint none = _A.x - 1; uint zero = 0; uint2 pair = a / uint2(0, 2);
        return float4(a / none == ~0u, a % zero == ~0u, pair.x == ~0u, pair.y);";
    assert_result("", body, [1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn a_shift_counts_five_bits() {
    let body =
        "int x = _A.z; int count = 34; return float4(x << 33, x << count, -x * 8 >> (int)(_A.x + 32), x << -31);";
    assert_result("", body, [6.0, 12.0, -12.0, 6.0]);
}

#[test]
fn constants_that_wgsl_refuses_keep_their_values() {
    let body = "float zero = 0; float low = 3, high = 2;
        return float4(min(1 / zero, _A.y), clamp(_A.x, low, high), smoothstep(2, 2, _A.z), min(3.402823466e38, _A.w));";
    assert_result("", body, [2.0, 2.0, 1.0, 4.0]);
    assert_result(
        "",
        "return float4(1e-30 * _A.x * 1e30, 16777216.0 * _A.x, (-2147483647 - 1) * (int)_A.x, 0);",
        [1.0, 16777216.0, -2147483648.0],
    );
}

#[test]
fn dividing_a_float_by_a_constant_zero_gives_an_infinity() {
    let body = "float zero = 0; return clamp(float4(_A.x / 0, -_A.x / zero, _A.xy / float2(0, 4)), -9, 9);";
    assert_result("", body, [9.0, -9.0, 9.0, 0.5]);
}

#[test]
fn not_a_number_loses_to_a_number() {
    let body = "float nan = sqrt(-_A.x); return float4(saturate(nan), min(nan, 2), max(3, nan), clamp(nan, 4, 5));";
    assert_result("", body, [0.0, 2.0, 3.0, 4.0]);
}

#[test]
fn an_index_out_of_range_may_wait_in_a_branch() {
    let body = "float values[2] = { _A.x, _A.y }; int at = -1; if (_A.x > 5) return values[at]; return values[1];";
    assert_result("", body, [2.0]);
}

#[test]
fn out_arguments_are_copied_in_and_out() {
    let declarations = "static float total = 10;
        void both(inout float a, inout float b) { a += 1; b += 2; }
        float bump(inout float a) { a += 1; return total; }
        void next(out float value, inout int index) { value = 9; index += 1; }";
    let body = "float x = _A.x; both(x, x); float seen = bump(total);
        float slots[2] = { 0, 0 }; int at = 0; next(slots[at], at);
        return float4(x, seen, total, slots[0] - slots[1]);";
    assert_result(declarations, body, [3.0, 10.0, 11.0, 9.0]);
}

#[test]
fn a_call_may_change_the_vector_that_takes_its_result() {
    let declarations = "float2 spoil(inout float4 v) { v.zw = 7; return 5; }";
    assert_result(declarations, "float4 v = _A; v.xy = spoil(v); return v;", [5.0, 5.0, 7.0, 7.0]);
}

#[test]
fn a_copy_does_not_follow_its_original() {
    assert_result(
        "",
        "float4 v = _A; float4 old = v; v *= 2; float y = v.y; v.y = 0; return float4(old.xy, y, v.y);",
        [1.0, 2.0, 4.0, 0.0],
    );
}

#[test]
fn statics_are_initialised_in_order() {
    let declarations = "static float a = _A.y * 2; static float b = a + 1; static float c = 7;
        float count() { static float calls; return ++calls; }";
    assert_result(declarations, "count(); c += 1; return float4(a, b, c, count());", [4.0, 5.0, 8.0, 2.0]);
}

#[test]
fn comparisons_as_arguments_are_not_templates() {
    let declarations = "float2 pair(bool a, bool b) { return float2(a, b); }";
    let body = "float a = _A.x, b = _A.y; return float4(pair(a < b, a > b), pair(a > 0 && a < b, b > a));";
    assert_result(declarations, body, [1.0, 0.0, 1.0, 1.0]);
}

#[test]
fn names_that_wgsl_keeps_are_usable() {
    let declarations =
        "struct vec3f { float loop; }; float fn(float let) { return let * 2; } static const float Q1q = 5;";
    let body = "vec3f var = { _A.x }; float material = _A.y, _e1 = _A.z, __x = 1; float select = _A.w > 0 ? Q1q : 0;
        return float4(fn(var.loop), material, _e1 + __x, select);";
    assert_result(declarations, body, [2.0, 2.0, 4.0, 5.0]);
}

#[test]
fn a_large_table_is_indexed_in_place() {
    let squares: Vec<_> = (0..100).map(|root| (root * root).to_string()).collect();
    let declarations = format!("static const float squares[100] = {{ {} }};", squares.join(", "));
    let body = "return float4(squares[_A.z * 30], squares[_A.w], squares[7] + _A.x, 0);";
    assert_result(&declarations, body, [8100.0, 16.0, 50.0]);
    assert!(super::wgsl(&super::source(&declarations, body)).contains("var<private> squares"));
}

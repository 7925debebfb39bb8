//! Inputs, varyings and outputs.

use shaderport_tests::*;

use super::{assert_refused, scene};

const CLIP: &str = "UnityObjectToClipPos(v)";

#[track_caller]
fn draw_program(program: &str, scene: &Scene) -> Picture {
    render(&one_pass("", "", &format!("float4 _A;\n{program}")), scene)
}

#[test]
fn the_stages_are_joined_by_semantic_alone() {
    let program = format!(
        "struct Out {{ float4 pos : POSITION; float4 wide : TEXCOORD0; float narrow : texcoord1; bool flag : FLAG; }};
        struct In {{ bool flag : FLAG; float2 narrow : TEXCOORD1; float wide : TEXCOORD; float absent : TEXCOORD5; }};
        Out vert(float4 v : POSITION) {{ Out o = {{ {CLIP}, _A.wzyx, _A.y, _A.x > 0 }}; return o; }}
        float4 frag(In i) : COLOR {{ return float4(i.wide, i.narrow.x, i.flag, i.absent); }}"
    );
    assert_pixel(&draw_program(&program, &scene()), [0, 0], [4.0, 2.0, 1.0, 0.0], 1e-6);
}

#[test]
fn a_semantic_on_a_struct_result_does_not_lose_its_members() {
    let program = format!(
        "struct v2f {{ float4 pos : POSITION; float3 color : COLOR0; }};
        v2f vert(float4 v : POSITION) : POSITION {{ v2f o = {{ {CLIP}, _A.xyz }}; return o; }}
        float4 frag(v2f i) : SV_Target {{ return float4(i.color, 1); }}"
    );
    assert_pixel(&draw_program(&program, &scene()), [0, 0], [1.0, 2.0, 3.0], 1e-6);
}

#[test]
fn a_matrix_crosses_column_by_column() {
    let program = format!(
        "float4 vert(float4 v : POSITION, out float2x2 a : A, out int2x3 b : B) : SV_Position {{
            a = (float2x2)_A; b = int2x3(_A, 5, 6); return {CLIP};
        }}
        float4x1 frag(float2 second : A1, int2x3 b : B) : SV_Target {{ return float4(second, b._13, b._21); }}"
    );
    assert_pixel(&draw_program(&program, &scene()), [0, 0], [2.0, 4.0, 3.0, 4.0], 1e-6);
}

#[test]
fn a_row_major_matrix_crosses_row_by_row() {
    let program = format!(
        "struct Data {{ row_major float2x2 a : A; row_major int2x3 b : B; }};
        float4 vert(float4 v : POSITION, out Data o) : SV_Position {{
            o.a = (float2x2)_A; o.b = int2x3(_A, 5, 6); return {CLIP};
        }}
        row_major float1x4 frag(float2 second : A1, row_major int2x3 b : B) : SV_Target {{
            return float4(second, b._13, b._23);
        }}"
    );
    assert_pixel(&draw_program(&program, &scene()), [0, 0], [3.0, 4.0, 3.0, 6.0], 1e-6);
}

#[test]
fn one_struct_may_serve_every_role() {
    let program = "struct Data { float4 pos : POSITION; float2 uv : TEXCOORD0; };
        Data vert(Data v) { v.pos = UnityObjectToClipPos(v.pos); return v; }
        float4 frag(Data i) : SV_Target { return float4(i.uv, i.pos.xy); }";
    assert_pixel(&draw_program(program, &exact(2, 1)), [1, 0], [0.75, 0.5, 1.5, 0.5], 1e-6);
}

#[test]
fn the_w_of_a_pixel_is_the_clip_w() {
    let program =
        "float4 frag(v2f_img i) : SV_Target { return i.pos.w; } v2f_img vert(appdata_img v) { return vert_img(v); }";
    assert_pixel(&draw_program(program, &scene()), [0, 0], [2.0], 1e-5);
}

#[test]
fn modifiers_choose_the_interpolation() {
    // The right edge has three times the `w` of the left, so the middle of the picture is a quarter of the way there.
    let program = "struct v2f { float4 pos : SV_Position; float usual : A; noperspective float even : B; centroid float inner : C; };
        v2f vert(float2 uv : TEXCOORD0) {
            v2f o = { float4((uv * 2 - 1) * float2(1, -1), 0.5, 1) * (1 + 2 * uv.x), uv.xxx }; return o;
        }
        float4 frag(v2f i) : SV_Target { return float4(i.usual, i.even, i.inner, 1); }";
    assert_pixel(&draw_program(program, &scene()), [0, 0], [0.25, 0.5, 0.25], 1e-5);
}

#[test]
fn system_values_and_several_targets_make_a_pipeline() {
    let program = "float4 vert(float4 v : POSITION, uint id : SV_VertexID, out uint count : COUNT) : SV_Position {
            count = id < 4; return UnityObjectToClipPos(v);
        }
        struct Out { float4 first : SV_Target0; float2 second : SV_Target1; uint mask : SV_Coverage; };
        Out frag(uint count : COUNT, bool front : SV_IsFrontFace, uint at : SV_SampleIndex) {
            Out o = { count, front, at, 1, 7, 8, 1 }; return o;
        }";
    assert_pixel(&draw_program(program, &scene()), [0, 0], [1.0, 1.0, 0.0], 0.0);
    assert_pixel(&draw_program(program, &Scene { output_index: 1, ..scene() }), [0, 0], [7.0, 8.0], 0.0);
}

#[test]
fn more_than_sixteen_varyings_share_locations() {
    let program = format!(
        "struct v2f {{ float4 pos : SV_Position; float ones[20] : A; float2 twos[6] : B; float3 three : C; int whole : D; }};
        v2f vert(float4 v : POSITION) {{
            v2f o; o.pos = {CLIP}; o.three = _A.xyz; o.whole = _A.w;
            for (int i = 0; i < 20; i++) o.ones[i] = i;
            for (int j = 0; j < 6; j++) o.twos[j] = float2(j, -j);
            return o;
        }}
        float4 frag(v2f i) : SV_Target {{ return float4(i.ones[19] + i.ones[i.whole], i.twos[5].y, i.three.z, i.whole); }}"
    );
    assert_pixel(&draw_program(&program, &scene()), [0, 0], [23.0, -5.0, 3.0, 4.0], 1e-4);
    let text = super::wgsl(&one_pass("", "", &format!("float4 _A;{program}")));
    assert!(text.contains("@location(9)") && !text.contains("@location(10)"), "{text}");
}

#[test]
fn a_clip_distance_cuts_the_triangle() {
    let program = format!(
        "float4 vert(float4 v : POSITION, out float side : SV_ClipDistance0) : SV_Position {{ side = v.x; return {CLIP}; }}
        float4 frag() : SV_Target {{ return 1; }}"
    );
    let picture = draw_program(&program, &exact(2, 1));
    assert_pixel(&picture, [0, 0], [0.0], 0.0);
    assert_pixel(&picture, [1, 0], [1.0], 0.0);
}

#[test]
fn outputs_are_gathered_at_every_return() {
    let program = format!(
        "float4 vert(float4 v : POSITION) : SV_Position {{ return {CLIP}; }}
        void frag(float4 p : VPOS, float face : VFACE, out float3 color : SV_Target, out float depth : SV_Depth) {{
            depth = 0.5; color = face; if (p.x < 1) return; color = _A.xyz;
        }}"
    );
    let picture = draw_program(&program, &Scene { size: [2, 1], clear: [0.0, 0.0, 0.0, 0.25], ..scene() });
    assert_pixel(&picture, [0, 0], [1.0, 1.0, 1.0, 0.25], 0.0);
    assert_pixel(&picture, [1, 0], [1.0, 2.0, 3.0, 0.25], 0.0);
}

#[test]
fn a_stage_without_colour_or_position_leaves_the_target_alone() {
    let scene = Scene { clear: [0.5; 4], ..scene() };
    let no_colour = format!("float4 vert(float4 v : POSITION) : SV_Position {{ return {CLIP}; }} void frag() {{}}");
    assert_pixel(&draw_program(&no_colour, &scene), [0, 0], [0.5; 4], 0.0);
    let no_position = "void vert() {} float4 frag() : SV_Target { return 1; }";
    assert_pixel(&draw_program(no_position, &scene), [0, 0], [0.5; 4], 0.0);
}

#[test]
fn what_webgpu_lacks_is_named() {
    let program = "float4 vert(out uint layer : SV_RenderTargetArrayIndex) : SV_Position { layer = 1; return 0; }
        float4 frag() : SV_Target { return 1; }";
    assert_refused(&one_pass("", "", program), "not-in-webgpu", "`layer`");
    let program = "float4 vert(float4 v) : SV_Position { return v; } float4 frag() : SV_Target { return 1; }";
    assert_refused(&one_pass("", "", program), "bad-semantic", "`v` has no semantic");
    let program = "float4 vert() : SV_Position { return 0; } float4 frag(float4 tint) : SV_Target { return tint; }";
    assert_refused(&one_pass("", "", program), "bad-semantic", "`tint` has no semantic");
}

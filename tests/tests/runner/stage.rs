use shaderport_runner::Mesh;
use shaderport_tests::*;

use super::in_world;

#[test]
fn the_quad_fills_the_picture_with_v_upwards() {
    let picture = render(&fragment("", "return float4(uv, pixel.xy);"), &exact(4, 2));
    assert_pixel(&picture, [0, 0], [0.125, 0.75, 0.5, 1.5], 1e-6);
    assert_pixel(&picture, [3, 1], [0.875, 0.25, 3.5, 0.5], 1e-6);
}

#[test]
fn rotation_is_about_z_then_x_then_y() {
    let source = fragment("", "return mul(unity_ObjectToWorld, float4(1, 2, 3, 1));").replace("vert_img(v)", "flat(v)");
    let source = source.replace("v2f_img vert", "v2f_img flat(appdata_img v) { v2f_img o; o.pos = float4(v.vertex.xy * float2(2, -2), 0.5, 1); o.uv = 0; return o; }\nv2f_img vert");
    let picture = render(&source, &Scene { rotate: [90.0; 3], position: [10.0, 0.0, 0.0], ..exact(1, 1) });
    // About Z: (-2, 1, 3). About X: (-2, -3, 1). About Y: (1, -3, 2).
    assert_pixel(&picture, [0, 0], [11.0, -3.0, 2.0, 1.0], 1e-5);
}

#[test]
fn a_mirrored_object_keeps_its_front_and_a_turned_one_is_culled() {
    let source = fragment("", "return float4(uv, 1, unity_WorldTransformParams.w);");
    let mirrored = render(&source, &Scene { scale: [-1.0, 1.0, 1.0], ..exact(2, 1) });
    assert_pixel(&mirrored, [0, 0], [0.75, 0.5, 1.0, -1.0], 1e-6);
    let turned = render(&source, &Scene { rotate: [0.0, 180.0, 0.0], ..exact(2, 1) });
    assert_pixel(&turned, [0, 0], [0.0, 0.0, 0.0, 1.0], 0.0);
}

#[test]
fn linear_space_decodes_colours_and_textures_and_the_target_encodes() {
    let program =
        program("float4 _Color, _Raw; sampler2D _Tex;", "return float4(_Color.r, _Raw.r, tex2D(_Tex, uv).r, 1);");
    let source = one_pass(r#"_Color ("", Color) = (0.5,0,0,1) [HDR] _Raw ("", Color) = (0.5,0,0,1)"#, "", &program);
    let scene = exact(1, 1).texture("_Tex", texture(1, &[[188; 4]]));
    assert_pixel(&render_with(&source, &scene, linear()), [0, 0], [0.21404, 0.5, 0.50289], 2e-3);
    assert_pixel(
        &render_with(&source, &Scene { float: false, ..scene }, linear()),
        [0, 0],
        [0.5, 0.7354, 188.0 / 255.0],
        BYTE,
    );
}

#[test]
fn a_value_drives_render_state() {
    let source = one_pass(
        r#"_Dst ("", Float) = 0 _Mask ("", Float) = 15"#,
        "Blend One [_Dst] ColorMask [_Mask]",
        &program("", "return 0.25;"),
    );
    let scene = Scene { clear: [0.5; 4], ..exact(1, 1) };
    assert_pixel(&render(&source, &scene), [0, 0], [0.25; 4], 0.0);
    assert_pixel(
        &render(&source, &scene.set("_Dst", &[1.0]).set("_Mask", &[9.0])),
        [0, 0],
        [0.75, 0.5, 0.5, 0.75],
        0.0,
    );
}

#[test]
fn a_grab_pass_copies_the_target_as_it_stands() {
    let source = fragment(
        "sampler2D _GrabTexture; float4 _GrabTexture_TexelSize;",
        "return float4(tex2D(_GrabTexture, 1 - uv).rg, _GrabTexture_TexelSize.zw);",
    );
    let backdrop = image(1, &[[255, 0, 0, 255], [0, 255, 0, 255]]);
    let picture =
        render(&source.replace("Pass {", "GrabPass {} Pass {"), &Scene { backdrop: Some(backdrop), ..exact(1, 2) });
    assert_pixel(&picture, [0, 0], [0.0, 1.0, 1.0, 2.0], 1e-6);
    assert_pixel(&picture, [0, 1], [1.0, 0.0, 1.0, 2.0], 1e-6);
}

#[test]
fn any_of_several_outputs_can_be_shown() {
    let program = "v2f_img vert(appdata_img v) { return vert_img(v); }
        void frag(out float4 a : SV_Target0, out float4 b : SV_Target1, out uint4 c : SV_Target2) { a = 1; b = 2; c = 4000000001; }";
    let source = one_pass("", "Blend 1 One One", program);
    for (output_index, expected) in [(0, 1.0), (1, 7.0), (2, 4_000_000_001.0)] {
        assert_pixel(
            &render(&source, &Scene { output_index, clear: [5.0; 4], ..exact(1, 1) }),
            [0, 0],
            [expected; 4],
            0.0,
        );
    }
}

#[test]
fn a_sphere_is_framed_with_its_tangent_along_u() {
    let scene = Scene { mesh: Shape::Sphere, ..exact(33, 33) };
    let picture = render(&in_world("", "", "return float4(i.uv, i.world.z, i.tangent.x);"), &scene);
    assert_pixel(&picture, [16, 16], [0.5, 0.5, -0.5, 1.0], 1e-3);
    let is_drawn = |x, y| picture.probe(x, y).unwrap()[2] != 0.0;
    assert!(is_drawn(1, 16) && is_drawn(16, 1) && !is_drawn(0, 16) && !is_drawn(3, 3));
}

/// A triangle that faces +Z, with U along +X and V along +Y, in the right-handed space of mesh files.
#[test]
fn mesh_files_face_the_camera_with_tangents_and_upright_uvs() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("a.obj", b"\xef\xbb\xbfv 0 0 0\r\n# caf\xe9\r\nv 4 0 0\nv 2 4 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3\n");
    let floats = [0.0f32, 0.0, 0.0, 2.0, 0.0, 0.0, 1.0, 2.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.5, 0.0];
    write("a.bin", &floats.map(f32::to_le_bytes).concat());
    write(
        "a.gltf",
        br#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"scale": [2, 2, 2], "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [2, 2, 0]},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"uri": "a.bin", "byteLength": 60}]}"#,
    );
    for name in ["a.obj", "a.gltf"] {
        let scene = Scene { mesh: Shape::Mesh(Mesh::open(folder.path().join(name)).unwrap()), ..exact(5, 5) };
        let frame = render(&in_world("", "", "return float4(i.normal.z, i.tangent.xw, i.world.y);"), &scene);
        assert_pixel(&frame, [2, 2], [-1.0, 1.0, -1.0, 2.0], 0.01);
        let uvs = render(&in_world("", "", "return float4(i.uv - i.world.xy / 4, i.world.y < 2, 1);"), &scene);
        assert_pixel(&uvs, [2, 3], [0.0, 0.0, 1.0], 1e-5);
    }
}

#[test]
fn instances_have_their_own_matrices_and_values_with_or_without_gpu_instancing() {
    let program = "UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(float, _Level) UNITY_INSTANCING_BUFFER_END(Props)
        struct A { float4 vertex : POSITION; UNITY_VERTEX_INPUT_INSTANCE_ID };
        float4 vert(A v, out float level : TEXCOORD0) : SV_Position {
            UNITY_SETUP_INSTANCE_ID(v);
            level = UNITY_ACCESS_INSTANCED_PROP(Props, _Level);
            return UnityObjectToClipPos(v.vertex);
        }
        float4 frag(float level : TEXCOORD0) : SV_Target {
        #ifdef INSTANCING_ON
            return float4(level, 1, 0, 1);
        #else
            return float4(level, 0, 0, 1);
        #endif
        }";
    // More than one batch holds. The last takes its level from the material.
    let instance = |index: u32| Instance {
        transform: DMat4::from_translation(DVec3::X * ((f64::from(index) + 0.5) / 200.0 - 0.5)),
        values: (index < 199).then(|| ("_Level".into(), vec![index.into()])).into_iter().collect(),
    };
    let scene = Scene { instances: (0..200).map(instance).collect(), scale: [1.0 / 200.0, 1.0, 1.0], ..exact(200, 1) };
    for (pragma, batched) in [("", 0.0), ("#pragma multi_compile_instancing", 1.0)] {
        let picture = render(&one_pass(r#"_Level ("", Float) = -7"#, "", &format!("{pragma}\n{program}")), &scene);
        for (x, level) in [(0, 0.0), (1, 1.0), (150, 150.0), (199, -7.0)] {
            assert_pixel(&picture, [x, 0], [level, batched], 1e-4);
        }
    }
}

#[test]
fn a_blit_sees_the_depth_and_colours_of_the_small_scene() {
    let source = fragment(
        "sampler2D _MainTex, _CameraDepthTexture;",
        "return float4(tex2D(_MainTex, uv).rgb, LinearEyeDepth(tex2D(_CameraDepthTexture, uv).r));",
    );
    let scene = Scene { blit: true, orbit: Some([0.0; 2]), ..exact(33, 33) };
    let picture = render(&source, &scene);
    // A sphere of radius 0.6 lies 8 away, and its nearest point faces the light by 0.8.
    assert_pixel(&picture, [16, 16], [0.9, 0.25, 0.2, 7.4], 0.01);
    assert_pixel(&picture, [16, 0], [0.45, 0.62, 0.85, 100.0], 0.01);
}

#[test]
fn full_screen_triangles_come_out_upright() {
    let from_positions = "float4 vert(float3 p : POSITION, out float2 uv : TEXCOORD0) : SV_Position { uv = p.xy * float2(0.5, -0.5) + 0.5; return float4(p.xy, 0, 1); }";
    let from_ids = "float4 vert(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position {
        float2 corner = float2((id << 1) & 2, id & 2); uv = float2(corner.x, 1 - corner.y); return float4(corner * 2 - 1, 1, 1); }";
    for vertex in [from_positions, from_ids] {
        let program = format!(
            "{vertex}\nsampler2D _BlitTexture; float4 frag(float2 uv : TEXCOORD0) : SV_Target {{ return tex2D(_BlitTexture, uv); }}"
        );
        let scene =
            Scene { blit: true, ..exact(1, 2) }.texture("_MainTex", texture(1, &[[255, 0, 0, 255], [0, 0, 255, 255]]));
        let picture = render(&one_pass("", "Cull Off ZTest Always", &program), &scene);
        assert_pixel(&picture, [0, 0], [1.0, 0.0, 0.0], 0.0);
        assert_pixel(&picture, [0, 1], [0.0, 0.0, 1.0], 0.0);
    }
}

#[test]
fn a_blits_source_serves_as_an_array_and_gives_way_where_it_cannot_fit() {
    let source = fragment(
        "UNITY_DECLARE_TEX2DARRAY(_MainTex); samplerCUBE _SourceTex;",
        "return float4(UNITY_SAMPLE_TEX2DARRAY(_MainTex, float3(uv, 0)).rgb, texCUBE(_SourceTex, 1).r);",
    );
    assert_pixel(&render(&source, &Scene { blit: true, ..exact(16, 16) }), [0, 0], [0.45, 0.62, 0.85, 0.5], BYTE);
}

//! Macros that span both stages: fog, light attenuation and instancing.

use shaderport_tests::*;

#[test]
fn fog_thickens_with_depth_in_either_stage() {
    // Fog's depth runs from 0 at the near plane to 100 at the far one, and the quad is 2 away.
    let depth: f64 = (2.0 - 0.3) / (100.0 - 0.3) * 100.0;
    let modes = [
        (FogMode::Linear { start: 1.0, end: 3.0 }, (3.0 - depth) / 2.0),
        (FogMode::Exponential { density: 0.5 }, (-0.5 * depth).exp()),
        (FogMode::ExponentialSquared { density: 0.5 }, (-(0.5 * depth).powi(2)).exp()),
    ];
    for target in ["2.0", "3.0"] {
        let program = format!(
            "#pragma target {target}\n#pragma multi_compile_fog
            struct v2f {{ float4 pos : SV_POSITION; UNITY_FOG_COORDS(0) }};
            v2f vert(appdata_base v) {{ v2f o; o.pos = UnityObjectToClipPos(v.vertex); UNITY_TRANSFER_FOG(o, o.pos); return o; }}
            float4 frag(v2f i) : SV_Target {{ float4 color = float4(1, 0, 0, 1); UNITY_APPLY_FOG(i.fogCoord, color); return color; }}"
        );
        for (mode, clear) in modes {
            let scene = Scene { fog: Some(Fog { color: DVec3::Z, mode }), ..exact(1, 1) };
            assert_pixel(&render(&one_pass("", "", &program), &scene), [0, 0], [clear, 0.0, 1.0 - clear], 1e-3);
        }
    }
}

#[test]
fn both_attenuation_macros_give_a_lights_falloff() {
    let program = "#pragma multi_compile_fwdadd\n#include \"AutoLight.cginc\"
        struct v2f { float4 pos : SV_POSITION; float3 world : TEXCOORD0; LIGHTING_COORDS(1, 2) };
        v2f vert(appdata_base v) {
            v2f o;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
            TRANSFER_VERTEX_TO_FRAGMENT(o)
            return o;
        }
        float4 frag(v2f i) : SV_Target {
            UNITY_LIGHT_ATTENUATION(arriving, i, i.world)
            return float4(arriving, LIGHT_ATTENUATION(i), 0, 1);
        }";
    let source = one_pass("", "Tags { \"LightMode\" = \"ForwardAdd\" }", program);
    let (position, range) = (dvec3(0.0, 0.0, -1.0), 5.0);
    let falloff = 1.0 / (1.0 + 25.0 / (range * range));
    for (shape, expected) in [
        (LightShape::Point { position, range }, falloff),
        (LightShape::Spot { position, range, direction: DVec3::Z, angle: 60.0 }, falloff),
        (LightShape::Spot { position, range, direction: -DVec3::Z, angle: 60.0 }, 0.0),
    ] {
        let scene = Scene { lights: vec![Light { color: DVec3::ONE, shape }], ..exact(1, 1) };
        assert_pixel(&render(&source, &scene), [0, 0], [expected; 2], 0.01);
    }
}

#[test]
fn each_instance_has_its_own_matrices_and_properties() {
    let today = ("UNITY_INSTANCING_BUFFER_START(Props)", "UNITY_INSTANCING_BUFFER_END(Props)", "Props, _Color");
    let before_2017_3 = ("UNITY_INSTANCING_CBUFFER_START(Props)", "UNITY_INSTANCING_CBUFFER_END", "_Color");
    for (start, end, property) in [today, before_2017_3] {
        let program = format!(
            "#pragma multi_compile_instancing
            {start} UNITY_DEFINE_INSTANCED_PROP(float4, _Color) {end}
            float4 frag(v2f_img i) : SV_Target {{
                UNITY_SETUP_INSTANCE_ID(i);
                return float4(UNITY_ACCESS_INSTANCED_PROP({property}).rg, UNITY_MATRIX_MV[0].w, 1);
            }}
            v2f_img vert(appdata_img v) {{ return vert_img(v); }}"
        );
        let source = one_pass("_Color (\"\", Color) = (0, 1, 0, 1)", "", &program);
        assert_pixel(&render(&source, &exact(1, 1)), [0, 0], [0.0, 1.0, 0.0], 1e-6);

        let at = |x| Instance::from(DMat4::from_translation(dvec3(x, 0.0, 0.0)));
        let red = Instance { values: vec![("_Color".into(), vec![1.0, 0.0, 0.0, 1.0])], ..at(-0.25) };
        let scene = Scene { instances: vec![red, at(0.25)], scale: [0.5, 1.0, 1.0], ..exact(8, 1) };
        let output = compile_with(&source, &options_for(&scene, Options::default()));
        assert!(output.modules.iter().any(|module| module.wgsl.contains("instance_index")));
        let picture = draw(&output, &scene);
        assert_pixel(&picture, [3, 0], [1.0, 0.0, -0.25], 1e-6);
        assert_pixel(&picture, [4, 0], [0.0, 1.0, 0.25], 1e-6);
    }
}

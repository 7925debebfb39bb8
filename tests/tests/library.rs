//! The built-in pipeline's include files. Expected values come from the textbook form of each formula.

mod every_function;
mod macros;

use std::f64::consts::PI;

use shaderport_tests::*;

/// Checks the first channels of each expression, at the origin and after the lines of `prelude`.
#[track_caller]
fn assert_values(prelude: &str, scene: &Scene, options: Options, cases: &[(&str, &[f64])]) {
    let choose = |(index, (expression, expected)): (usize, &(&str, &[f64]))| {
        format!("if (column == {index}) result.{} = {expression};\n", &"xyzw"[..expected.len()])
    };
    let choices: String = cases.iter().enumerate().map(choose).collect();
    let body = format!("int column = pixel.x; float4 result = 0;\n{choices}return result;");
    let scene = Scene { size: [cases.len() as u32, 1], float: true, ..scene.clone() };
    let picture = render_with(&fragment(prelude, &body), &scene, options);
    for (column, (expression, expected)) in (0..).zip(cases) {
        let found = picture.probe(column, 0).unwrap();
        let is_near = |(expected, found): (&f64, &f64)| (expected - found).abs() <= 2e-4 * expected.abs().max(1.0);
        assert!(expected.iter().zip(&found).all(is_near), "{expression} is {found:?}, and should be {expected:?}");
    }
}

#[track_caller]
fn assert_plain_values(prelude: &str, cases: &[(&str, &[f64])]) {
    assert_values(prelude, &Scene::default(), Options::default(), cases);
}

fn srgb_to_linear(level: f64) -> f64 {
    ((level + 0.055) / 1.055).powf(2.4)
}

#[test]
fn points_directions_and_normals_follow_the_transform() {
    // A half turn about Z negates x and y.
    let scene =
        Scene { position: [0.0, 0.0, 1.0], rotate: [0.0, 0.0, 180.0], scale: [2.0, 4.0, 1.0], ..Scene::default() };
    let direction = dvec3(-2.0, -4.0, 0.0).normalize().to_array();
    let normal = dvec3(-0.5, -0.25, 0.0).normalize().to_array();
    let cases: &[(&str, &[f64])] = &[
        ("UnityObjectToViewPos(float4(1, 1, 1, 0))", &[-2.0, -4.0, -4.0]),
        ("mul(UNITY_MATRIX_MV, float4(1, 1, 1, 1))", &[-2.0, -4.0, -4.0, 1.0]),
        ("UnityObjectToClipPos(float3(1, 1, 1)).xyw", &[-8.0, 16.0, 4.0]),
        ("UnityObjectToWorldDir(float3(1, 1, 0))", &direction),
        ("UnityObjectToWorldNormal(float3(1, 1, 0))", &normal),
        ("normalize(mul((float3x3)UNITY_MATRIX_IT_MV, float3(1, 1, 0)))", &normal),
        ("WorldSpaceViewDir(float4(1, 0, 0, 1))", &[2.0, 0.0, -3.0]),
        ("ObjSpaceViewDir(float4(1, 0, 0, 1))", &[-1.0, 0.0, -3.0]),
        ("ObjSpaceLightDir(float4(1, 0, 0, 1))", &[-0.18, -0.12, -0.8]),
    ];
    assert_values("", &scene, Options::default(), cases);
}

#[test]
fn depth_runs_from_the_near_plane_at_one_to_the_far_plane_at_zero() {
    assert_plain_values(
        "static const float4 clipPos = float4(1, 1, 0.3, 4);",
        &[
            ("float2(LinearEyeDepth(1), LinearEyeDepth(0))", &[0.3, 100.0]),
            ("float2(Linear01Depth(1), Linear01Depth(0))", &[0.003, 1.0]),
            ("UNITY_Z_0_FAR_FROM_CLIPSPACE(clipPos.z * 0.5)", &[50.0]),
            ("ComputeScreenPos(clipPos)", &[2.5, 1.5, 0.3, 4.0]),
            ("ComputeGrabScreenPos(clipPos)", &[2.5, 1.5, 0.3, 4.0]),
        ],
    );
}

#[test]
fn colours_decode_in_each_colour_space() {
    let hdr = "DecodeHDR(float4(1, 0.5, 0, 0.5), float4(8, 2, 0, 1))";
    let shared: [(&str, &[f64]); 3] = [
        ("GammaToLinearSpaceExact(0.5)", &[srgb_to_linear(0.5)]),
        ("LinearToGammaSpaceExact(GammaToLinearSpaceExact(0.02))", &[0.02]),
        ("LinearToGammaSpace(0.214041).r", &[0.5]),
    ];
    assert_plain_values("", &shared);
    assert_plain_values("", &[(hdr, &[4.0, 2.0, 0.0]), ("ShadeSH9(float4(0, 1, 0, 1))", &[0.2; 3])]);
    let ambient = [srgb_to_linear(0.2); 3];
    assert_values(
        "",
        &Scene::default(),
        linear(),
        &[(hdr, &[2.0, 1.0, 0.0]), ("ShadeSH9(float4(0, 1, 0, 1))", &ambient)],
    );
}

#[test]
fn packed_values_come_back() {
    assert_plain_values(
        "",
        &[
            ("UnpackNormal(float4(0.8, 0.5, 0, 1))", &[0.6, 0.0, 0.8]),
            ("UnpackNormal(float4(1, 0.5, 0, 0.8))", &[0.6, 0.0, 0.8]),
            ("UnpackNormalWithScale(float4(0.5, 0.65, 0, 1), 2)", &[0.0, 0.6, 0.8]),
            ("EncodeFloatRG(0.5)", &[127.0 / 255.0, 0.5]),
            ("DecodeFloatRGBA(EncodeFloatRGBA(0.3))", &[0.3]),
            ("DecodeViewNormalStereo(EncodeDepthNormal(0.3, float3(0.36, 0.48, 0.8)))", &[0.36, 0.48, 0.8]),
        ],
    );
}

#[test]
fn vertex_lights_fall_off_with_the_square_of_distance() {
    // One light 2 above the surface, one at (3, 4, 0), and two behind it.
    let call = "Shade4PointLights(float4(0, 3, 0, 0), float4(2, 4, -1, -1), 0, float3(1, 0, 0), float3(0, 1, 0), 1, 1, \
                0.25, 0, float3(0, 1, 0))";
    assert_plain_values("", &[(call, &[1.0 / 2.0, 0.8 / 7.25, 0.0])]);
}

#[test]
fn the_standard_model_is_burley_diffuse_with_ggx() {
    let prelude = "#pragma target 3.0\n#include \"UnityPBSLighting.cginc\"
        float3 shade(float metallic) {
            SurfaceOutputStandard s = { float3(0.8, 0.8, 0.8), float3(0, 0, 1), float3(0, 0, 0), metallic, 0.5, 1, 1 };
            UnityGI gi = (UnityGI)0;
            gi.light.color = 1;
            gi.light.dir = float3(0.6, 0, 0.8);
            return LightingStandard(s, float3(0, 0, 1), gi).rgb;
        }";
    let (to_light, alpha) = (0.8_f64, 0.25_f64);
    let to_half = dvec3(0.6, 0.0, 1.8).normalize().z;
    let distribution = alpha.powi(2) / (PI * (to_half.powi(2) * (alpha.powi(2) - 1.0) + 1.0).powi(2));
    let visibility = 0.5 / (to_light + to_light * (1.0 - alpha) + alpha);
    let burley = 1.0 + (to_half.powi(2) - 0.5) * (1.0 - to_light).powi(5);
    let shade = |diffuse: f64, specular: f64| {
        let fresnel = specular + (1.0 - specular) * (1.0 - to_half).powi(5);
        [(diffuse * burley + PI * distribution * visibility * fresnel) * to_light]
    };
    let cases: &[(&str, &[f64])] = &[("shade(0).r", &shade(0.8 * 0.96, 0.04)), ("shade(1).r", &shade(0.0, 0.8))];
    assert_values(prelude, &Scene::default(), linear(), cases);
}

#[test]
fn the_shader_model_2_highlight_needs_no_texture() {
    // A smoothness of 0.5 is a Blinn-Phong exponent of 30.
    assert_plain_values(
        "#include \"UnityStandardBRDF.cginc\"",
        &[("BRDF3_Direct(0, 1, 1, 0.5).r", &[4.0]), ("BRDF3_Direct(0.25, 1, 0, 0.5).r", &[0.25])],
    );
}

#[test]
fn a_reflection_meets_the_wall_of_its_box() {
    let reflect =
        |w| format!("BoxProjectedCubemapDirection(float3(1, 1, 1), float3(1, 0, 0), float4(0, 0, 0, {w}), -2, 2).xy");
    let prelude = "#include \"UnityStandardUtils.cginc\"";
    assert_plain_values(prelude, &[(&reflect(1), &[2.0, 1.0]), (&reflect(0), &[1.0, 1.0])]);
}

#[test]
fn tent_taps_add_up_to_one_around_the_centre() {
    let prelude = "#include \"Internal/TentFilter.cginc\"
        float3 moments(int size) {
            float3 sum = 0;
            for (int y = 0; y <= size / 2; y++)
                for (int x = 0; x <= size / 2; x++) {
                    float3 tap = UnityTentTap(float2(10, 4.5), size, float2(x, y));
                    sum += tap.z * float3(tap.xy, 1);
                }
            return sum;
        }";
    let expected = &[10.0, 4.5, 1.0];
    assert_plain_values(prelude, &[("moments(3)", expected), ("moments(5)", expected), ("moments(7)", expected)]);
}

#[test]
fn tree_dithering_follows_the_bayer_matrix() {
    let at = |rank: f64| [0.5 + 0.25 * (rank + 11.0) / 64.0];
    assert_plain_values(
        "#include \"UnityBuiltin3xTreeLibrary.cginc\"",
        &[
            ("ScreenDitherToAlpha(1, 0, 0.5)", &at(32.0)),
            ("ScreenDitherToAlpha(0, 1, 0.5)", &at(48.0)),
            ("ScreenDitherToAlpha(10, 2, 0.5)", &at(4.0)),
            ("ScreenDitherToAlpha(7, 7, 0.5)", &at(21.0)),
        ],
    );
}

#[test]
fn display_curves_meet_their_standards() {
    assert_plain_values(
        "#include \"UnityColorGamut.cginc\"",
        &[
            // ST 2084 puts 100 nits at 0.5081.
            ("SimpleHDRDisplayToneMapAndOETF(1, kColorGamutHDR10, false, 100, 1000)", &[0.5081; 3]),
            ("SRGBToLinear(float3(0.5, 0.02, 1))", &[srgb_to_linear(0.5), 0.02 / 12.92, 1.0]),
        ],
    );
}

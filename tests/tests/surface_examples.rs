//! The examples of generated passes and of GrabPass, against calculated pixels.

use shaderport_tests::*;

const CLOSE: f64 = 3e-3;

#[test]
fn the_spinners_dots_fade_behind_the_leading_one() {
    // The dots at 0, 3 and 9 o'clock are centred on these pixels' corners. Light and ambient add up to 1.
    let picture = render_example("surface_spinner.shader", &Scene { time: 0.3, ..exact(20, 20) });
    for (pixel, alpha) in [([10, 3], 0.7), ([17, 10], 0.95), ([3, 10], 0.45), ([10, 10], 0.0)] {
        assert_pixel(&picture, pixel, [0.2 * alpha, 0.7 * alpha, alpha], CLOSE);
    }
}

/// Unity's desktop BRDF in gamma space for a non-metal under a white light, with no ambient.
fn standard(albedo: f64, smoothness: f64, normal: DVec3, light: DVec3, view: DVec3) -> f64 {
    let half = (light + view).normalize();
    let (nl, nv, nh, lh) = (normal.dot(light), normal.dot(view), normal.dot(half), light.dot(half));
    let (reflectance, roughness) = (0.220916301, (1.0 - smoothness).powi(2));
    let grazing = 0.5 + 2.0 * lh * lh * (1.0 - smoothness);
    let scatter = |cosine: f64| 1.0 + (grazing - 1.0) * (1.0 - cosine).powi(5);
    let masking = |cosine: f64| cosine * (1.0 - roughness) + roughness;
    let visibility = 0.5 / (nl * masking(nv) + nv * masking(nl));
    let distribution = (roughness / (nh * nh * (roughness * roughness - 1.0) + 1.0)).powi(2);
    let fresnel = reflectance + (1.0 - reflectance) * (1.0 - lh).powi(5);
    nl * (albedo * (1.0 - reflectance) * scatter(nl) * scatter(nv) + (visibility * distribution).sqrt() * fresnel)
}

#[test]
fn the_tiles_are_lit_by_their_normal_map_and_their_bevel() {
    let scene = Scene { ambient: [0.0; 3], ..exact(1, 1) };
    let lit =
        |normal| [0.1, 0.5, 0.6].map(|albedo| standard(albedo, 0.7, normal, dvec3(0.36, 0.48, -0.8), DVec3::NEG_Z));
    let mapped = scene.clone().set("_Tiles", &[1.0, 1.0]).texture("_BumpMap", texture(1, &[[204, 153, 255, 255]]));
    assert_pixel(
        &render_example("standard_tiles.shader", &mapped),
        [0, 0],
        lit(dvec3(0.6, 0.2, -(0.6f64.sqrt()))),
        CLOSE,
    );
    let on_bevel = scene.set("_Tiles", &[1.9, 1.0]);
    assert_pixel(&render_example("standard_tiles.shader", &on_bevel), [0, 0], lit(dvec3(0.6, 0.0, -0.8)), 2.0 * CLOSE);
}

#[test]
fn the_toon_ramp_picks_a_band_and_its_tint() {
    let ramp = texture(4, &[[0; 4], [0; 4], [255, 102, 51, 255], [255; 4]]);
    let scene = Scene { light_dir: [0.8, 0.0, -0.6], ..exact(1, 1) }.texture("_Ramp", ramp);
    // N·L = 0.6 is in the third band of four.
    let expected = [0.9 * (0.75 + 0.2), 0.45 * (0.75 * 0.4 + 0.2), 0.2 * (0.75 * 0.2 + 0.2)];
    assert_pixel(&render_example("toon_ramp.shader", &scene), [0, 0], expected, CLOSE);
    let edge_on = Scene { rotate: [0.0, 80.0, 0.0], ..scene };
    assert_pixel(&render_example("toon_ramp.shader", &edge_on), [0, 0], [0.18 + 0.3, 0.09 + 0.25, 0.04 + 0.1], CLOSE);
}

#[test]
fn the_combiner_lights_its_texture_but_not_its_decal() {
    let scene = Scene { light_dir: [0.0, 0.0, -1.0], ..exact(1, 1) }
        .texture("_MainTex", texture(1, &[[153; 4]]))
        .texture("_Decal", texture(1, &[[0, 255, 0, 102]]));
    let highlight = 0.5 * (dvec3(0.5, 0.5, 2.0).normalize() + DVec3::Z).normalize().z.powi(32);
    let expected =
        [(0.8, 0.0), (0.2, 1.0), (0.3, 0.0)].map(|(color, decal)| 0.6 * color * 1.2 * 0.6 + decal * 0.4 + highlight);
    assert_pixel(&render_example("fixed_combiner.shader", &scene), [0, 0], expected, CLOSE);
}

#[test]
fn the_glass_shows_the_backdrop_shifted_by_its_slope() {
    let columns: Vec<[u8; 4]> = (0..16).map(|column| [column * 16, 255, 0, 255]).collect();
    let scene = Scene { backdrop: Some(image(16, &columns)), rotate: [0.0, 30.0, 0.0], ..Scene::sized(16, 1) };
    // The slope is -0.5, so the shift is 0.25 × 0.5² of the width: one column to the right.
    assert_pixel(&render_example("grab_refraction.shader", &scene), [7, 0], [0.8 * 128.0 / 255.0, 0.95, 0.0], BYTE);
}

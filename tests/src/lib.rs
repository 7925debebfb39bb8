//! The harness of the end-to-end tests: compile a shader, draw it on a shared device, and look at pixels.
//!
//! ```no_run
//! use shaderport_tests::*;
//!
//! let source = fragment("float _X;", "return float4(_X, uv, 1);");
//! let picture = render(&source, &exact(2, 2).set("_X", &[3.0]));
//! assert_pixel(&picture, [0, 0], [3.0, 0.25, 0.75, 1.0], 1e-6);
//! ```

pub mod mutation;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use shaderport::{ColorSpace, Options, Output, Status};
use shaderport::{Compiler, Effect, MemoryFiles};
use shaderport_effect::{Filter, Sampler, Wrap};
use shaderport_project::{Porter, Settings};
pub use shaderport_runner::glam::{DMat4, DVec3, dvec3};
pub use shaderport_runner::image::RgbaImage;
pub use shaderport_runner::stage::{Picture, Scene, Shape, Stage};
pub use shaderport_runner::{Fog, FogMode, Instance, Light, LightShape, Shader, Texture};

/// A tolerance for 8-bit targets: rounding, and a little more.
pub const BYTE: f64 = 1.5 / 255.0;

static COMPILER: LazyLock<Compiler> = LazyLock::new(Compiler::new);

/// The device that all tests share. Without an adapter they fail, and say what to install.
pub fn stage() -> &'static Stage {
    static STAGE: LazyLock<Stage> = LazyLock::new(|| Stage::new().unwrap_or_else(|error| panic!("{error}")));
    &STAGE
}

/// A path below the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The path of a file in `examples/shaders`.
pub fn example(file: &str) -> PathBuf {
    repository("examples/shaders").join(file)
}

/// A shader with one pass: `commands` are its tags and state, and `program` has the functions `vert` and `frag`.
pub fn one_pass(properties: &str, commands: &str, program: &str) -> String {
    format!(
        "Shader \"Test\" {{ Properties {{ {properties} }} SubShader {{ Pass {{ {commands}\nCGPROGRAM\n\
         #pragma vertex vert\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n{program}\nENDCG\n}} }} }}"
    )
}

/// A program for [`one_pass`] whose fragment function has this `body`. It sees `float2 uv` and `float4 pixel`.
pub fn program(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}\n\
         v2f_img vert(appdata_img v) {{ return vert_img(v); }}\n\
         float4 frag(float4 pixel : SV_Position, float2 uv : TEXCOORD0) : SV_Target {{\n{body}\n}}"
    )
}

/// A shader without properties or state, made of [`program`].
pub fn fragment(declarations: &str, body: &str) -> String {
    one_pass("", "", &program(declarations, body))
}

/// Compiles the text of a shader with the default options.
pub fn compile(source: &str) -> Output {
    compile_with(source, &Options::default())
}

/// Compiles the text of a shader, as the file `Test.shader`.
pub fn compile_with(source: &str, options: &Options) -> Output {
    COMPILER.compile("Test.shader", &MemoryFiles::default().with("Test.shader", source), options)
}

/// Compiles a shader on disk.
pub fn compile_file(path: &Path, options: &Options) -> Output {
    Porter::new(&[path], Settings::default()).expect("a working folder").compile(path, options)
}

/// `options`, with the variants that `scene` needs.
pub fn options_for(scene: &Scene, options: Options) -> Options {
    Options {
        keywords: scene.keywords.clone(),
        values: scene.values.iter().map(|(name, numbers)| (name.clone(), numbers[0] as f32)).collect(),
        materials: scene.material.iter().map(|material| material.keywords.clone()).collect(),
        variants: scene.variants(),
        ..options
    }
}

/// What a user would load from the written files. Fails, with the diagnostics, unless the shader is ported.
#[track_caller]
pub fn shader(output: &Output) -> Shader {
    let diagnostics: String = output.diagnostics.iter().map(|report| report.render(false)).collect();
    assert_eq!(output.status, Status::Ported, "\n{diagnostics}");
    usable_shader(output)
}

/// As [`shader`], for one that may be partial.
#[track_caller]
pub fn usable_shader(output: &Output) -> Shader {
    let json = output.effect.as_ref().expect("the shader was refused").to_json();
    let modules = output.modules.iter().map(|module| (&module.file, &module.wgsl));
    Shader::new(Effect::from_json(&json).unwrap(), modules).unwrap()
}

/// Draws a ported shader.
#[track_caller]
pub fn draw(output: &Output, scene: &Scene) -> Picture {
    stage().render(&shader(output), scene).unwrap_or_else(|error| {
        let modules: String = output.modules.iter().map(|module| module.wgsl.as_str()).collect();
        panic!("{error}\n{modules}")
    })
}

/// Compiles the text of a shader for `scene`, and draws it.
#[track_caller]
pub fn render(source: &str, scene: &Scene) -> Picture {
    render_with(source, scene, Options::default())
}

/// As [`render`], with further options such as the colour space.
#[track_caller]
pub fn render_with(source: &str, scene: &Scene, options: Options) -> Picture {
    draw(&compile_with(source, &options_for(scene, options)), scene)
}

/// Compiles a file of `examples/shaders` for `scene`, and draws it.
#[track_caller]
pub fn render_example(file: &str, scene: &Scene) -> Picture {
    draw(&compile_file(&example(file), &options_for(scene, Options::default())), scene)
}

/// The options for linear colour space.
pub fn linear() -> Options {
    Options { color_space: ColorSpace::Linear, ..Options::default() }
}

/// The default scene on a float target, which neither rounds nor clamps.
pub fn exact(width: u32, height: u32) -> Scene {
    Scene { float: true, ..Scene::sized(width, height) }
}

/// An image of this width from its texels, the top row first.
pub fn image(width: u32, texels: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat()).expect("whole rows")
}

/// [`image`] as a repeating texture without filtering or mips.
pub fn texture(width: u32, texels: &[[u8; 4]]) -> Texture {
    let mut texture = Texture::new(image(width, texels)).with_sampler(Sampler::new(Filter::Point, Wrap::Repeat));
    texture.mipmaps = false;
    texture
}

/// Compares the first channels of a pixel, counted from the top left: give three numbers to ignore alpha.
#[track_caller]
pub fn assert_pixel<const N: usize>(picture: &Picture, [x, y]: [u32; 2], expected: [f64; N], tolerance: f64) {
    let found = picture.probe(x, y).expect("a pixel of the picture");
    let is_near = |(expected, found): (&f64, &f64)| expected == found || (expected - found).abs() <= tolerance;
    assert!(expected.iter().zip(&found).all(is_near), "pixel {x},{y} is {found:?}, and should be {expected:?}");
}

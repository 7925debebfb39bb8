//! A crate that carries its ported shaders, and needs no compiler when it runs.

use shaderport_effect::{Effect, FormatError};

/// Both stages of the shader's only pass.
pub const PULSE_WGSL: &str = include_str!(concat!(env!("OUT_DIR"), "/shaders/Pulse/0.wgsl"));

/// Its entry points, bindings and render state.
pub fn pulse_effect() -> Result<Effect, FormatError> {
    Effect::from_json(include_str!(concat!(env!("OUT_DIR"), "/shaders/Pulse/effect.json")))
}

#[test]
fn the_embedded_module_is_the_one_that_the_effect_describes() {
    let effect = pulse_effect().unwrap();
    let variant = &effect.passes[0].variants[0];
    assert_eq!((&*effect.name, &*variant.module), ("Examples/Pulse", "0.wgsl"));
    assert!(PULSE_WGSL.contains(&format!("fn {}(", variant.fragment)) && PULSE_WGSL.contains("fn Wave("));
}

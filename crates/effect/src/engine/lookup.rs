//! The tables that the built-in pipeline hands to shaders as textures.

use super::values::{INNER_CONE, QUADRATIC_FALLOFF};
use super::{Light, LightShape};

/// A texture that holds a formula, the same in all four channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lookup {
    /// A light's strength by squared distance, in units of its range.
    Falloff,
    /// A spot light's strength across its cone.
    SpotCookie,
    /// A highlight by its angle and roughness.
    Highlight,
}

impl Lookup {
    /// The table that the texture `name` holds in a pass that draws `light`.
    pub fn named(name: &str, light: &Light) -> Option<Self> {
        match (name, light.shape) {
            ("_LightTexture0", LightShape::Point { .. }) | ("_LightTextureB0", _) => Some(Lookup::Falloff),
            ("_LightTexture0", LightShape::Spot { .. }) => Some(Lookup::SpotCookie),
            ("unity_NHxRoughness", _) => Some(Lookup::Highlight),
            _ => None,
        }
    }

    /// Its width and height.
    pub fn size(self) -> [u32; 2] {
        match self {
            Lookup::Falloff => [1024, 1],
            Lookup::SpotCookie => [128, 128],
            Lookup::Highlight => [256, 64],
        }
    }

    /// Its texels, row by row.
    pub fn texels(self) -> impl Iterator<Item = f32> {
        let [width, height] = self.size();
        let centre = |index: u32, count: u32| (f64::from(index) + 0.5) / f64::from(count);
        (0..height).flat_map(move |y| (0..width).map(move |x| self.at(centre(x, width), centre(y, height)) as f32))
    }

    fn at(self, u: f64, v: f64) -> f64 {
        // Samplers clamp, so the outermost texels must be quite dark.
        let edge = 1.0 - 1.0 / f64::from(self.size()[0]);
        let fade = |from: f64, place: f64| ((edge - place) / (edge - from)).clamp(0.0, 1.0);
        match self {
            Lookup::Falloff => fade(0.8 * 0.8, u) / (1.0 + QUADRATIC_FALLOFF * u),
            Lookup::SpotCookie => fade(INNER_CONE, 2.0 * (u - 0.5).hypot(v - 0.5)),
            Lookup::Highlight => {
                let power = (2.0 / v.powi(4).max(1e-4) - 2.0).max(1e-4);
                (u.powf(power / 16.0) * (power + 2.0) / 8.0).min(16.0) / 16.0
            }
        }
    }
}

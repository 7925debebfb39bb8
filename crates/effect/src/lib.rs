//! The files that shaderport writes, and what a host needs in order to draw from them.
//!
//! An [`Effect`] is `effect.json`; a [`Material`] is a set of values for one. [`engine`] has the values that Unity
//! itself sets. This crate knows neither the compiler nor any graphics API.

mod binding;
mod color;
mod effect;
pub mod engine;
mod finish;
mod json;
mod keywords;
mod material;
mod property;
mod state;
mod uniform;

pub use binding::*;
pub use color::{to_linear, to_srgb};
pub use effect::*;
pub use glam;
pub use indexmap::IndexMap;
pub use json::{FormatError, VERSION};
pub use keywords::KeywordSet;
pub use material::*;
pub use property::*;
pub use state::*;
pub use uniform::*;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

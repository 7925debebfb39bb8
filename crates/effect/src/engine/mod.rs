//! What Unity itself gives a shader: fixed blocks of uniforms, a few constants, and textures.
//!
//! Describe a scene as a [`World`]; [`Inputs::value`] then gives each uniform by its Unity name.

mod lookup;
mod table;
mod values;
mod world;

pub use lookup::Lookup;
pub use table::*;
pub use values::Inputs;
pub use world::*;

//! What Unity itself gives a shader: fixed blocks of uniforms, a few constants, and textures.

mod table;

pub use table::*;

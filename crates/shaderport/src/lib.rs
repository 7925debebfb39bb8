//! Compiles Unity shaders to WGSL with a pipeline description.

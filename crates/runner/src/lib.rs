//! Draws ported Unity shaders on wgpu.

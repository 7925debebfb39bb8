//! Turns shaderport's typed IR into WGSL through naga.

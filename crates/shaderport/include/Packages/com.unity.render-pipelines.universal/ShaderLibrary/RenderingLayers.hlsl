// For #include_with_pragmas: a second target receives the object's rendering layers.
#pragma multi_compile_fragment _ _WRITE_RENDERING_LAYERS

//! The effect.json and material formats of shaderport.

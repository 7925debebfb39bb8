//! End-to-end tests of shaderport.

//! A preprocessor, parser and type checker for HLSL and Cg.

pub mod ir;

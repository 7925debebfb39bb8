//! A parser for Unity's ShaderLab.

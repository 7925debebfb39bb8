//! A parser for Unity's ShaderLab. Program text is found, but not read.

mod command;
mod tree;

pub use command::*;
pub use tree::*;

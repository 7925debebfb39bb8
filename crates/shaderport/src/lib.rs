//! Compiles Unity shaders to WGSL with a pipeline description.

mod compiler;
mod options;
mod output;

pub use compiler::Compiler;
pub use naga;
pub use options::{Options, Target};
pub use output::{GeneratedPass, Module, Output, Status, Translation};
pub use shaderport_effect::{self as effect, ColorSpace, Effect};
pub use shaderport_grammar::shader_name;
pub use shaderport_source::{
    Code, FileProvider, Location, MAX_FILE_BYTES, MemoryFiles, Origin, Report, Severity, SourceFile, printable,
};

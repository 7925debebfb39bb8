//! A parser for Unity's ShaderLab. Program text is found, but not read.
//!
//! ```
//! let text = r#"Shader "Flat" { SubShader { Pass { Color (1, 0, 0) } } Fallback "Diffuse" }"#;
//! let shader = shaderport_grammar::parse(text, Default::default()).unwrap();
//! assert_eq!(shader.fallback.unwrap().text, "Diffuse");
//! ```

// pest's generated code names it.
extern crate alloc;

pub mod codes;
mod command;
mod errors;
mod outline;
mod reader;
#[cfg(test)]
mod tests;
mod tree;

use pest::Parser;
use shaderport_source::{Diagnostic, FileId};

pub use command::*;
pub use outline::shader_name;
pub use tree::*;

use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "shaderlab.pest"]
    pub struct Grammar;
}

/// Parses `text`, which has `\n` line ends and is the content of `file`.
pub fn parse(text: &str, file: FileId) -> Result<Shader, Vec<Diagnostic>> {
    let outline = outline::Outline::new(text, file).map_err(|error| vec![error])?;
    let pairs = Grammar::parse(Rule::file, &outline.text)
        .map_err(|error| vec![errors::explain(&error, text, &outline, file)])?;
    reader::Reader::read(&outline, pairs)
}

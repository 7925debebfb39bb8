//! Turns the typed IR of a vertex and a fragment function into WGSL, through naga. Knows neither Unity nor HLSL's syntax.

pub mod codes;
mod output;
mod plan;

pub use naga;
use shaderport_hlsl::ir::{FunctionId, Module};
use shaderport_source::Diagnostic;

pub use output::*;
pub use plan::*;

/// What to lower.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub module: &'a Module,
    pub vertex: FunctionId,
    pub fragment: FunctionId,
    /// Whether to fill in [`Lowered::naga`].
    pub keep_naga: bool,
}

/// Holds what can be reused from one pass to the next. Keep one a thread.
#[derive(Debug, Default)]
pub struct Lowerer {}

impl Lowerer {
    /// Gives `None` after adding an error to `diagnostics`.
    pub fn lower(&mut self, request: Request, _plan: Plan, diagnostics: &mut Vec<Diagnostic>) -> Option<Lowered> {
        let span = request.module.functions[request.vertex].span;
        diagnostics.push(Diagnostic::error(codes::INTERNAL, span, "lowering is not written yet"));
        None
    }
}

//! Tests through a [`Session`]. Values that need a GPU are checked in the end-to-end tests.

mod constants;
mod errors;
mod limits;
mod preprocessor;
mod structure;

use std::collections::HashMap;
use std::sync::Arc;

use shaderport_source::{Diagnostic, Origin, Report, SourceFile, Span};

use crate::{Entry, Includes, Input, Program, Rewrites, Session, codes, ir};

#[derive(Default)]
struct Files(HashMap<String, Arc<SourceFile>>);

impl Includes for Files {
    fn find(&mut self, name: &str, _: &Arc<SourceFile>, at: Span) -> Result<Arc<SourceFile>, Diagnostic> {
        self.0.get(name).cloned().ok_or_else(|| Diagnostic::error(codes::PREPROCESSOR, at, "no such file"))
    }
}

struct Bench {
    session: Session,
    files: Files,
    diagnostics: Vec<Diagnostic>,
}

impl Bench {
    fn new() -> Self {
        let rewrites = Rewrites { rules: &[("old(a,", "new(")], unless: "KEEP" };
        Self { session: Session::new(rewrites), files: Files::default(), diagnostics: Vec::new() }
    }

    fn file(&mut self, name: &str, text: &str) -> Span {
        let file = Arc::new(SourceFile::new(name, text, Origin::User));
        self.files.0.insert(name.into(), file.clone());
        self.session.sources.add_whole(&file)
    }

    fn program(&mut self, text: &str) -> Option<Program> {
        let input =
            Input { parts: &[self.file("main", text)], rewrite: true, false_names: &["OFF"], ..Input::default() };
        self.session.preprocess(&input, &mut self.files, &mut self.diagnostics)
    }

    fn reports(&mut self) -> Vec<Report> {
        self.diagnostics.drain(..).map(|diagnostic| self.session.sources.report(diagnostic)).collect()
    }

    /// The IR of `main`, or the diagnostics as `line code: message`.
    fn check(&mut self, text: &str) -> Result<ir::Module, Vec<String>> {
        let module = self.program(text).and_then(|program| {
            self.session.check(&[Entry { program: &program, name: "main", at: Span::default() }], &mut self.diagnostics)
        });
        let line = |report: &Report| format!("{} {}: {}", report.location.line(), report.code.name, report.message);
        module.ok_or_else(|| self.reports().iter().map(line).collect())
    }
}

fn module(text: &str) -> ir::Module {
    Bench::new().check(text).unwrap()
}

fn errors(text: &str) -> Vec<String> {
    Bench::new().check(text).map(drop).unwrap_err()
}

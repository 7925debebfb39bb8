//! What a stage has to say about its input.

use crate::Span;

/// How bad a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing, and probably intended.
    Note,
    /// Probably a slip; the result is still what Unity gives.
    Warning,
    /// Something could not be translated.
    Error,
}

impl Severity {
    /// The word that is printed.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

/// The stable name of a kind of diagnostic, with the text that `shaderport explain` prints.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub name: &'static str,
    pub explanation: &'static str,
}

/// Declares a crate's [`Code`]s, and `ALL` as the list of them.
///
/// ```
/// shaderport_source::codes! {
///     MISSING_FILE = "missing-file": "A file could not be found. Check its name.";
/// }
/// assert_eq!(ALL, [MISSING_FILE]);
/// ```
#[macro_export]
macro_rules! codes {
    ($($constant:ident = $name:literal: $explanation:literal;)*) => {
        $(#[doc = $explanation]
        pub const $constant: &$crate::Code = &$crate::Code { name: $name, explanation: $explanation };)*

        /// Every code of this crate.
        pub const ALL: &[&$crate::Code] = &[$($constant),*];
    };
}

/// A message about a span. [`Sources::report`](crate::Sources::report) makes it fit to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: &'static Code,
    /// One short statement, with the user's names in backticks.
    pub message: String,
    pub span: Span,
    /// Other places that bear on it, such as the calls that led here, innermost first.
    pub related: Vec<(Span, String)>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A diagnostic of any severity.
    pub fn new(severity: Severity, code: &'static Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity, code, message: message.into(), span, related: Vec::new(), help: None }
    }

    /// An error.
    pub fn error(code: &'static Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    /// A warning.
    pub fn warning(code: &'static Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    /// Adds what to do.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds another place.
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

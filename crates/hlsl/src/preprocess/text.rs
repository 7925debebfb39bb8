//! The tokens of a file or of a part of one, lexed once a session.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderport_source::{FileId, Origin, Sources, Span};

use crate::lexer::{Token, lex};
use crate::symbol::{Interner, known};

/// Replacements of token sequences in the user's own files, made before preprocessing.
#[derive(Clone, Copy, Default)]
pub struct Rewrites {
    /// Each pattern with its replacement. The first that matches wins.
    pub rules: &'static [(&'static str, &'static str)],
    /// A file that holds this word anywhere is left alone.
    pub unless: &'static str,
}

pub struct Text {
    pub tokens: Vec<Token>,
    /// The tokens of each directive, from its `#`.
    pub directives: Vec<Range<usize>>,
}

pub struct Texts {
    rules: Vec<(Vec<Token>, Vec<Token>)>,
    /// Whether a rule begins with the symbol of each number.
    begins_rule: Vec<bool>,
    unless: &'static str,
    lexed: FxHashMap<FileId, FxHashMap<Span, Versions>>,
    pub bytes: usize,
}

struct Versions {
    written: Arc<Text>,
    rewritten: Arc<Text>,
}

impl Texts {
    pub fn new(rewrites: Rewrites, interner: &mut Interner) -> Self {
        let mut tokens = |text| lex(text, FileId::default(), 0, interner);
        let rules: Vec<_> = rewrites.rules.iter().map(|(old, new)| (tokens(old), tokens(new))).collect();
        let mut begins_rule = Vec::new();
        for first in rules.iter().filter_map(|(pattern, _)| pattern.first()) {
            let index = first.symbol.0 as usize;
            begins_rule.resize(begins_rule.len().max(index + 1), false);
            begins_rule[index] = true;
        }
        Self { rules, begins_rule, unless: rewrites.unless, lexed: Default::default(), bytes: 0 }
    }

    pub fn get(&mut self, span: Span, rewrite: bool, sources: &Sources, interner: &mut Interner) -> Arc<Text> {
        let pick = |versions: &Versions| if rewrite { &versions.rewritten } else { &versions.written }.clone();
        if let Some(known) = self.lexed.get(&span.file).and_then(|parts| parts.get(&span)) {
            return pick(known);
        }
        let tokens = lex(sources.text(span), span.file, span.start as usize, interner);
        let file = sources.get(span.file);
        let rewritten = (file.origin() == Origin::User).then(|| self.rewrite(&tokens)).flatten();
        let rewritten = rewritten.filter(|_| {
            self.unless.is_empty() || memchr::memmem::find(file.text().as_bytes(), self.unless.as_bytes()).is_none()
        });
        let written = Text::new(tokens);
        let rewritten = rewritten.map_or_else(|| written.clone(), Text::new);
        self.bytes += written.bytes();
        pick(self.lexed.entry(span.file).or_default().entry(span).or_insert(Versions { written, rewritten }))
    }

    pub fn forget(&mut self, file: FileId) {
        let parts = self.lexed.remove(&file).unwrap_or_default();
        self.bytes -= parts.values().map(|versions| versions.written.bytes()).sum::<usize>();
    }

    /// `None` if no rule matches.
    fn rewrite(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (mut output, mut copied) = (Vec::new(), 0);
        for (at, first) in tokens.iter().enumerate() {
            if at < copied || self.begins_rule.get(first.symbol.0 as usize) != Some(&true) {
                continue;
            }
            let matches = |pattern: &[Token]| {
                let found = tokens[at..].iter().take(pattern.len());
                found.map(|token| token.symbol).eq(pattern.iter().map(|token| token.symbol))
            };
            if let Some((pattern, replacement)) = self.rules.iter().find(|(pattern, _)| matches(pattern)) {
                output.extend_from_slice(&tokens[copied..at]);
                for (index, token) in replacement.iter().enumerate() {
                    let spacing = if index == 0 { first } else { token };
                    output.push(Token { symbol: token.symbol, kind: token.kind, span: first.span, ..*spacing });
                }
                copied = at + pattern.len();
            }
        }
        (copied > 0).then(|| [&output, &tokens[copied..]].concat())
    }
}

impl Text {
    fn new(tokens: Vec<Token>) -> Arc<Self> {
        let mut directives = Vec::with_capacity(16);
        for (start, token) in tokens.iter().enumerate() {
            if token.symbol == known::HASH && token.starts_line {
                let length = tokens[start + 1..].iter().take_while(|token| !token.starts_line).count();
                directives.push(start..start + 1 + length);
            }
        }
        Arc::new(Self { tokens, directives })
    }

    fn bytes(&self) -> usize {
        self.tokens.capacity() * size_of::<Token>()
    }
}

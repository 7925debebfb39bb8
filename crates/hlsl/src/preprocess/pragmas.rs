//! The `#pragma` lines of a program, which decide how it is preprocessed and so are read before that.

use rustc_hash::FxHashSet;
use shaderport_source::Span;

use super::Includes;
use super::headers::include_name;
use crate::Session;
use crate::lexer::spell;
use crate::symbol::known::*;

/// One `#pragma` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pragma {
    pub span: Span,
    /// What follows `#pragma`, split at blanks and semicolons. Never empty.
    pub words: Vec<String>,
}

impl Session {
    /// The pragmas of `parts` and of the files behind `#include_with_pragmas`, whatever conditionals surround them.
    pub fn pragmas(&mut self, parts: &[Span], includes: &mut dyn Includes) -> Vec<Pragma> {
        let (mut pragmas, mut seen) = (Vec::new(), FxHashSet::default());
        // Each text with its next directive.
        let mut stack: Vec<(Span, usize)> = parts.iter().rev().map(|&part| (part, 0)).collect();
        while let Some((part, first)) = stack.pop() {
            let text = self.memory.texts.get(part, false, &self.sources, &mut self.interner);
            for (index, directive) in text.directives.iter().enumerate().skip(first) {
                let [hash, name, operands @ ..] = &text.tokens[directive.clone()] else { continue };
                let span = hash.span.to(text.tokens[directive.end - 1].span);
                if name.symbol == PRAGMA {
                    let line = spell(operands, &self.interner);
                    let words: Vec<_> =
                        line.split([' ', ';']).filter(|word| !word.is_empty()).map(String::from).collect();
                    pragmas.extend((!words.is_empty()).then_some(Pragma { span, words }));
                } else if name.symbol == INCLUDE_WITH_PRAGMAS
                    && let Some(name) = include_name(operands, &self.interner)
                    // Preprocessing reports a missing file, if the line turns out to be live.
                    && let Ok(file) = includes.find(&name, self.sources.get(part.file), span)
                    && seen.insert(self.sources.add(&file))
                {
                    stack.extend([(part, index + 1), (self.sources.add_whole(&file), 0)]);
                    break;
                }
            }
        }
        pragmas
    }
}

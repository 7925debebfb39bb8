//! Restores `else if`, `while` and `for`, which naga writes as the blocks that they stand for.

use std::ops::Range;

use super::wrap::write_line;

/// A line of the output. Most are one range of the rewritten text.
#[derive(Debug)]
enum Line {
    Plain(Range<usize>),
    /// `if c {` after `} else `.
    ElseIf(Range<usize>),
    /// An absent part is an empty range.
    Loop {
        start: Range<usize>,
        condition: Range<usize>,
        step: Range<usize>,
    },
    Dropped,
}

#[derive(Debug, Default)]
pub struct Lines {
    lines: Vec<Line>,
    /// For each open block, the first line of its statement and the line that opened it, which differ for `else`.
    open: Vec<(usize, usize)>,
    /// The first and the last line of the statement that was closed last.
    closed: (usize, usize),
}

impl Lines {
    pub fn push(&mut self, text: &str, range: Range<usize>) {
        let (line, at) = (&text[range.clone()], self.lines.len());
        if line.is_empty() && self.open.last().is_some_and(|&(_, opener)| opener + 1 == at) {
            return;
        }
        self.lines.push(Line::Plain(range));
        match (line.starts_with('}'), line.ends_with('{')) {
            (false, true) => self.open.push((at, at)),
            (true, true) => self.open.last_mut().into_iter().for_each(|open| open.1 = at),
            (true, false) => {
                let Some((first, opener)) = self.open.pop() else { return };
                match self.plain(text, opener) {
                    Some(("} else {", _)) => self.join_else(text, opener, at),
                    Some(("loop {", _)) => self.join_loop(text, opener, at),
                    Some(("{", _)) => self.join_counter(text, opener, at),
                    _ => None,
                };
                self.closed = (first, at);
            }
            (false, false) => {}
        }
    }

    fn plain<'t>(&self, text: &'t str, at: usize) -> Option<(&'t str, Range<usize>)> {
        match self.lines.get(at)? {
            Line::Plain(range) => Some((&text[range.clone()], range.clone())),
            _ => None,
        }
    }

    fn drop_lines(&mut self, lines: impl IntoIterator<Item = usize>) {
        lines.into_iter().for_each(|at| self.lines[at] = Line::Dropped);
    }

    /// An `else` that holds only an `if`.
    fn join_else(&mut self, text: &str, opener: usize, end: usize) -> Option<()> {
        let (_, range) = self.plain(text, opener + 1).filter(|(line, _)| line.starts_with("if "))?;
        (self.closed == (opener + 1, end - 1)).then(|| {
            self.lines[opener + 1] = Line::ElseIf(range);
            self.drop_lines([opener, end]);
        })
    }

    /// A loop that starts with `if c {} else { break; }`, and has no `continuing` or one simple statement in it.
    fn join_loop(&mut self, text: &str, opener: usize, end: usize) -> Option<()> {
        let line = |at| self.plain(text, at).map(|(line, _)| line);
        let (test, range) = self.plain(text, opener + 1)?;
        if !test.starts_with("if ") || [2, 3, 4].map(|at| line(opener + at)) != ["} else {", "break;", "}"].map(Some) {
            return None;
        }
        let condition = range.start + "if ".len()..range.end - " {".len();
        let mut step = 0..0;
        if self.closed.1 == end - 1 && line(self.closed.0) == Some("continuing {") {
            let (only, range) = self.plain(text, end - 2).filter(|_| self.closed.0 == end - 3)?;
            if ["break ", "let ", "var "].iter().any(|keyword| only.starts_with(keyword)) {
                return None;
            }
            step = range.start..range.end - ";".len();
            self.drop_lines(end - 3..end);
        }
        self.lines[opener] = Line::Loop { start: 0..0, condition, step };
        self.drop_lines(opener + 1..=opener + 4);
        Some(())
    }

    /// A block that holds only a variable and a loop.
    fn join_counter(&mut self, text: &str, opener: usize, end: usize) -> Option<()> {
        let (_, range) = self.plain(text, opener + 1).filter(|_| self.closed == (opener + 2, end - 1))?;
        let Line::Loop { start, .. } = &mut self.lines[opener + 2] else { return None };
        *start = range.start..range.end - ";".len();
        self.drop_lines([opener, opener + 1, end]);
        Some(())
    }

    /// Leaves no lines behind.
    pub fn write(&mut self, text: &str, out: &mut String) {
        let mut depth = 0usize;
        self.open.clear();
        self.closed = (0, 0);
        for line in self.lines.drain(..) {
            let pieces: &[&str] = match line {
                Line::Plain(range) => &[&text[range]],
                Line::ElseIf(range) => &["} else ", &text[range]],
                Line::Loop { start, condition, step } if start.is_empty() && step.is_empty() => {
                    &["while ", &text[condition], " {"]
                }
                Line::Loop { start, condition, step } => {
                    &["for (", &text[start], "; ", &text[condition], "; ", &text[step], ") {"]
                }
                Line::Dropped => continue,
            };
            depth = depth.saturating_sub(pieces[0].starts_with('}').into());
            write_line(pieces, depth, out);
            depth += usize::from(pieces[pieces.len() - 1].ends_with('{'));
        }
    }
}

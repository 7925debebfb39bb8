//! Rewrites one line of naga's output.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;
use shaderport_source::{is_word_byte, word_length};

use crate::names::{NameId, Names, PLACEHOLDER_START};

/// How tightly an expression holds together; the tightest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Primary,
    Unary,
    Product,
    Sum,
    Comparison,
    And,
    Or,
    /// WGSL wants brackets around these and their operands.
    Bits,
}

impl Binding {
    fn of(operator: &str) -> Self {
        match operator {
            "*" | "/" | "%" => Binding::Product,
            "+" | "-" => Binding::Sum,
            "<" | "<=" | ">" | ">=" | "==" | "!=" => Binding::Comparison,
            "&&" => Binding::And,
            "||" => Binding::Or,
            _ => Binding::Bits,
        }
    }

    /// Whether an operand keeps its meaning without brackets.
    fn takes(self, operand: Binding, is_left: bool) -> bool {
        match self {
            Binding::Bits => operand <= Binding::Unary,
            Binding::Or if operand == Binding::And => false,
            Binding::Comparison => operand < self,
            _ => operand < self || (is_left && operand == self),
        }
    }
}

pub struct Rewriter<'a> {
    names: &'a mut Names,
    /// What is left of the line.
    rest: &'a str,
    out: &'a mut String,
    /// Where in `out` the call is for which naga wrote `let _eN`.
    calls: FxHashMap<&'a str, Range<usize>>,
    in_struct: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(names: &'a mut Names, out: &'a mut String) -> Self {
        Self { names, rest: "", out, calls: FxHashMap::default(), in_struct: false }
    }

    pub fn text(&self) -> &str {
        self.out
    }

    /// Gives the place of the new line in [`Self::text`], without indentation; `None` to drop the line.
    pub fn line(&mut self, line: &'a str) -> Option<Range<usize>> {
        let start = self.out.len();
        self.rest = line.trim_ascii_start();
        if self.rest.len() == line.len() {
            self.in_struct = line.starts_with("struct ");
        } else if !self.in_struct && !self.statement() {
            return None;
        }
        self.copy_rest();
        Some(start..self.out.len())
    }

    /// Rewrites the line up to the end of its last expression. Returns whether the line stays.
    fn statement(&mut self) -> bool {
        let whole = self.rest;
        let word = self.word();
        match word {
            "let" => {
                self.skip(1);
                if !self.rest.starts_with(PLACEHOLDER_START) {
                    let (name, start) = (self.word(), self.out.len());
                    self.skip(" = ".len());
                    self.expression();
                    self.calls.insert(name, start..self.out.len());
                    return false;
                }
                self.out.push_str("let ");
                self.copy_token();
                self.skip(" = ".len());
                self.out.push_str(" = ");
                self.expression();
            }
            "var" => {
                self.skip(1);
                let name = NameId::from_placeholder(self.rest);
                self.rest = whole;
                return name.is_none_or(|(name, _)| !self.names[name].declared_in_place);
            }
            "if" | "switch" | "return" | "break" if self.rest.starts_with(' ') => {
                let keyword = if word == "break" { "break if " } else { &whole[..=word.len()] };
                self.out.push_str(keyword);
                self.rest = &whole[keyword.len()..];
                self.expression();
            }
            _ if word.starts_with(PLACEHOLDER_START) || whole.starts_with('(') => {
                let declares = NameId::from_placeholder(word)
                    .is_some_and(|(name, _)| std::mem::take(&mut self.names[name].declared_in_place));
                self.out.push_str(if declares { "var " } else { "" });
                self.rest = whole;
                self.assignment_or_call();
            }
            _ => self.rest = whole,
        }
        true
    }

    fn assignment_or_call(&mut self) {
        let whole = self.rest;
        self.expression();
        let target = &whole[..whole.len() - self.rest.len()];
        let Some(value) = self.rest.strip_prefix(" = ") else { return };
        let update =
            value.strip_prefix('(').and_then(|it| it.strip_prefix(target)?.strip_prefix(' ')?.strip_suffix(");"));
        match update.and_then(|update| update.split_once(' ')) {
            Some((operator, operand)) if !(Binding::Comparison..=Binding::Or).contains(&Binding::of(operator)) => {
                self.out.extend([" ", operator, "= "]);
                self.rest = operand;
                self.expression();
                self.rest = ";";
            }
            _ => {
                self.out.push_str(" = ");
                self.rest = value;
                self.expression();
            }
        }
    }

    fn skip(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or("");
    }

    fn peek(&self) -> u8 {
        self.rest.as_bytes().first().copied().unwrap_or(0)
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.bytes().position(|it| !test(it)).unwrap_or(self.rest.len()));
        taken
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) = self.rest.split_at(word_length(self.rest.as_bytes()));
        word
    }

    fn copy_byte(&mut self) {
        // Masked, the character is known to take one byte.
        self.out.push(char::from(self.peek() & 0x7f));
        self.skip(1);
    }

    /// Copies declarations and punctuation, changing only names, types and numbers.
    fn copy_rest(&mut self) {
        while !self.rest.is_empty() {
            self.copy_token();
        }
    }

    fn copy_token(&mut self) {
        if let Some((name, rest)) = NameId::from_placeholder(self.rest) {
            let name = &self.names[name];
            if self.in_struct
                && let Some(size) = name.size
            {
                _ = write!(self.out, "@size({size}) ");
            }
            self.rest = rest;
            return self.out.push_str(&name.text);
        }
        match self.peek() {
            b'0'..=b'9' => self.number(false),
            b'-' => {
                self.copy_byte();
                self.number(true);
            }
            byte if is_word_byte(byte) => self.copy_word(),
            _ => self.copy_byte(),
        }
    }

    fn copy_word(&mut self) {
        let word = self.word();
        if word.starts_with('_')
            && let Some(call) = self.calls.get(word)
        {
            self.out.extend_from_within(call.clone());
        } else {
            self.out.push_str(word);
            // `vec4<f32>` is `vec4f`.
            if let [b'<', kind @ (b'f' | b'i' | b'u'), b'3', b'2', b'>', ..] = *self.rest.as_bytes()
                && (word.starts_with("vec") || word.starts_with("mat"))
            {
                self.out.push(kind.into());
                self.skip("<f32>".len());
            }
        }
    }

    /// Without a suffix a number takes the type of its neighbours, or else is `f32` or `i32`, which it is already.
    fn number(&mut self, is_negative: bool) {
        let number = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
        match number.split_at(number.len().saturating_sub(1)) {
            (digits, "f") if digits.len() <= 11 && digits.bytes().any(|byte| byte == b'.') => self.out.push_str(digits),
            (digits, "f") if digits.len() <= 7 => self.out.extend([digits, ".0"]),
            (digits, "f") => match digits.parse::<f32>() {
                // Its shortest digits lie above it, which Tint refuses.
                Ok(f32::MAX) => self.out.push_str("3.4028234e38f"),
                Ok(value) => _ = write!(self.out, "{value:e}f"),
                Err(_) => self.out.push_str(number),
            },
            (digits, "i") if !is_negative => self.out.push_str(digits),
            _ => self.out.push_str(number),
        }
    }

    fn bracket(&mut self, start: usize) {
        self.out.insert(start, '(');
        self.out.push(')');
    }

    /// Writes the next expression without outer brackets. naga brackets every operator.
    fn expression(&mut self) -> Binding {
        let start = self.out.len();
        let mut binding = match *self.rest.as_bytes() {
            [b'(', b'*' | b'&', ..] => {
                self.skip(1);
                self.copy_byte();
                self.unary_operand()
            }
            [b'-' | b'!' | b'~', b'(', ..] => {
                self.copy_byte();
                self.skip(1);
                self.unary_operand()
            }
            [b'(', ..] => self.binary(),
            [b'-', ..] => {
                self.copy_token();
                Binding::Unary
            }
            _ => {
                self.primary();
                Binding::Primary
            }
        };
        while let postfix @ (b'.' | b'[') = self.peek() {
            if std::mem::replace(&mut binding, Binding::Primary) != Binding::Primary {
                self.bracket(start);
            }
            self.copy_byte();
            if postfix == b'[' {
                self.expression();
            }
            self.copy_token();
        }
        binding
    }

    /// Reads up to and including the closing bracket.
    fn unary_operand(&mut self) -> Binding {
        let start = self.out.len();
        if self.expression() != Binding::Primary {
            self.bracket(start);
        }
        self.skip(1);
        Binding::Unary
    }

    fn binary(&mut self) -> Binding {
        self.skip(1);
        let start = self.out.len();
        let left = self.expression();
        // An operator has one or two characters, and a space on each side.
        let spaced;
        (spaced, self.rest) = self.rest.split_at(if self.rest.as_bytes()[2] == b' ' { 3 } else { 4 });
        let binding = Binding::of(spaced.trim_ascii());
        if !binding.takes(left, true) {
            self.bracket(start);
        }
        self.out.push_str(spaced);
        let start = self.out.len();
        if !binding.takes(self.expression(), false) {
            self.bracket(start);
        }
        self.skip(1);
        binding
    }

    /// A number, a name, or a call.
    fn primary(&mut self) {
        self.copy_token();
        if self.peek() == b'<' {
            while !matches!(self.peek(), b'(' | 0) {
                self.copy_token();
            }
        }
        if self.peek() != b'(' {
            return;
        }
        self.copy_byte();
        while !matches!(self.peek(), b')' | 0) {
            let start = self.out.len();
            let binding = self.expression();
            if self.peek() == b',' {
                // `a < b, c > d` would be read as a template list.
                if binding >= Binding::Comparison && self.out[start..].contains(" < ") {
                    self.bracket(start);
                }
                self.out.push_str(", ");
                self.skip(2);
            }
        }
        self.copy_byte();
    }
}

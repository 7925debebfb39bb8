//! Indents lines, and breaks those that are too long.

const INDENT: &str = "    ";
/// A line is broken to fit this many characters, besides its indentation.
const WIDTH: usize = 112;
/// A break nearer to the start of the line than this would not help.
const LEAST_WIDTH: usize = 24;

pub fn write_line(pieces: &[&str], depth: usize, out: &mut String) {
    let length: usize = pieces.iter().map(|piece| piece.len()).sum();
    if length > 0 {
        (0..depth).for_each(|_| out.push_str(INDENT));
    }
    match pieces {
        _ if length <= WIDTH => out.extend(pieces.iter().copied()),
        [signature] if signature.starts_with("fn ") => write_signature(signature, out),
        _ => write_statement(&pieces.concat(), depth, out),
    }
    out.push('\n');
}

/// Gives each parameter a line.
fn write_signature(signature: &str, out: &mut String) {
    let (mut depth, mut in_parameters) = (0, !signature.contains("()"));
    for character in signature.chars() {
        depth += i32::from(matches!(character, '(' | '<')) - i32::from(matches!(character, ')' | '>'));
        match (character, depth) {
            ('(', 1) if in_parameters => out.push_str("(\n    "),
            (',', 1) if in_parameters => out.push_str(",\n   "),
            (')', 0) if std::mem::take(&mut in_parameters) => out.push_str(",\n)"),
            _ => out.push(character),
        }
    }
}

fn write_statement(mut rest: &str, depth: usize, out: &mut String) {
    while let Some(at) = (rest.len() > WIDTH).then(|| best_break(rest.as_bytes())).flatten() {
        out.extend([&rest[..at], "\n"]);
        out.extend(std::iter::repeat_n(INDENT, depth + 1));
        rest = &rest[at + 1..];
    }
    out.push_str(rest);
}

/// The space to break at: in the fewest brackets, after a comma or before the loosest operator, and then the last.
fn best_break(line: &[u8]) -> Option<usize> {
    let (mut brackets, mut best) = (0, None);
    for (at, &byte) in line.iter().enumerate() {
        brackets += i32::from(matches!(byte, b'(' | b'[')) - i32::from(matches!(byte, b')' | b']'));
        if at > WIDTH && best.is_some() {
            break;
        }
        if byte != b' ' || at < LEAST_WIDTH {
            continue;
        }
        let tightness = match line[at - 1..] {
            // The length in `array<T, 4>`.
            [b',', _, ref after @ ..] if after.iter().find(|it| !it.is_ascii_digit()) == Some(&b'>') => continue,
            [b',', ..] => 0,
            [_, _, b'&', b'&', ..] | [_, _, b'|', b'|', ..] => 1,
            [_, _, b'+' | b'-', b' ', ..] => 2,
            [_, _, b'*' | b'/', b' ', ..] => 3,
            _ => continue,
        };
        if best.is_none_or(|(cost, _)| (brackets, tightness) <= cost) {
            best = Some(((brackets, tightness), at));
        }
    }
    best.map(|(_, at)| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(line: &str, depth: usize) -> String {
        let mut out = String::new();
        write_line(&[line], depth, &mut out);
        out
    }

    #[test]
    fn a_statement_breaks_at_its_loosest_operator() {
        let (a, b) = ("a".repeat(40), "b".repeat(30));
        let expected = format!("    x = {a}\n        + {b} * f({b}, {b});\n");
        assert_eq!(written(&format!("x = {a} + {b} * f({b}, {b});"), 1), expected);
    }

    #[test]
    fn a_signature_breaks_between_parameters() {
        let name = "n".repeat(100);
        let expected =
            format!("fn f(\n    @location(0) {name}: f32,\n    b: array<f32, 2>,\n) -> @location(0) vec4f {{\n");
        let line = format!("fn f(@location(0) {name}: f32, b: array<f32, 2>) -> @location(0) vec4f {{");
        assert_eq!(written(&line, 0), expected);
    }
}

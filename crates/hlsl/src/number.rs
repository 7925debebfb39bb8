//! The value of a number token.

use crate::ir::Literal;
use crate::type_names::Flavor;

/// An integer token without its suffix, and whether that suffix says unsigned.
pub fn integer(text: &str) -> Option<(u64, bool)> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', _, ..] => (digits, 8),
        _ => (digits, 10),
    };
    Some((u64::from_str_radix(digits, radix).ok()?, text.contains(['u', 'U'])))
}

/// The value of any number token. Without a suffix it adapts to what it is combined with.
pub fn literal(text: &str) -> Option<(Literal, Flavor)> {
    if let Some((value, is_unsigned)) = integer(text) {
        return Some(match i32::try_from(value) {
            _ if is_unsigned => (Literal::Uint(value as u32), Flavor::Plain),
            Ok(value) => (Literal::Int(value), Flavor::Literal),
            Err(_) if value > u32::MAX.into() => (Literal::Float(value as f32), Flavor::Literal),
            Err(_) if text.starts_with('0') => (Literal::Uint(value as u32), Flavor::Literal),
            // To FXC a decimal is an `int` even where that makes it negative.
            Err(_) => (Literal::Int(value as i32), Flavor::Literal),
        });
    }
    if text.contains("#INF") {
        return Some((Literal::Float(f32::INFINITY), Flavor::Plain));
    }
    // Cg's `x` marks a `fixed`.
    let digits = text.strip_suffix(['f', 'F', 'h', 'H', 'l', 'L', 'x']).unwrap_or(text);
    let flavor = match &text[digits.len()..] {
        "" => Flavor::Literal,
        "h" | "H" | "x" => Flavor::Half,
        _ => Flavor::Plain,
    };
    Some((Literal::Float(digits.parse().ok()?), flavor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bases_and_suffixes() {
        let values = ["017", "0x1F", "3u", "0xFFFFFFFF", "1.5h", "2f", "1e3"].map(|text| literal(text).unwrap().0);
        use Literal::*;
        assert_eq!(values, [Int(15), Int(31), Uint(3), Uint(u32::MAX), Float(1.5), Float(2.0), Float(1000.0)]);
        assert_eq!(literal("4294967295").unwrap().0, Int(-1));
        assert!(literal("2D").is_none());
    }
}

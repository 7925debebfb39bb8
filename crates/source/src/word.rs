//! What identifiers are made of, in ShaderLab, HLSL and WGSL alike.

/// Whether a byte is an ASCII letter, a digit or `_`.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    const IS_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_WORD[byte as usize]
}

/// How many of the first bytes are such.
#[inline]
pub fn word_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(bytes.len())
}

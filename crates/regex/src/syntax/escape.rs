//! Turning text into a pattern that matches it.

use crate::text::{View, as_char};

/// Escapes what .NET's `Regex.Escape` does, and `/` so that the result can stand in a regex option.
pub fn escape(text: View<'_>) -> Vec<u16> {
    let mut pattern = Vec::with_capacity(text.len());
    for unit in text.iter() {
        let escaped = match as_char(unit) {
            '\t' => 't',
            '\n' => 'n',
            '\x0C' => 'f',
            '\r' => 'r',
            special if r"\*+?|{[()^$.# /".contains(special) => special,
            _ => {
                pattern.push(unit);
                continue;
            }
        };
        pattern.extend(['\\' as u16, escaped as u16]);
    }
    pattern
}

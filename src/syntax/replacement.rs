//! Writes the replacements of other tools as substitutions.

use crate::text::category;

/// The substitution that gives this text.
pub fn plain(text: &str) -> String {
    text.replace('$', "$$").replace('*', "$*")
}

/// The same, but `$1`, `${name}` and `$&` are references, and `$$` is one dollar sign.
pub fn with_references(mut rest: &str) -> String {
    let is_name = |character: char| u16::try_from(character).is_ok_and(category::is_name);
    let mut written = String::new();
    while let Some((before, after)) = rest.split_once('$') {
        let after_digits = after.trim_start_matches(|character: char| character.is_ascii_digit());
        let digits = &after[..after.len() - after_digits.len()];
        let braced = after.strip_prefix('{').and_then(|inside| inside.split_once('}'));
        let braced = braced.filter(|(name, _)| !name.is_empty() && name.chars().all(is_name));
        let element;
        (element, rest) = match (after.split_at_checked(1), braced) {
            (_, Some((name, rest))) => (format!("${{{name}}}"), rest),
            // `check` takes a bare `$$name` for a `$name` that has lost its braces.
            (Some(("$", rest)), _) if rest.starts_with(is_name) => ("$($$)".into(), rest),
            (Some((sign @ ("$" | "&"), rest)), _) => (format!("${sign}"), rest),
            _ if digits.is_empty() => ("$$".into(), after),
            // A digit of another script would be read as part of the number.
            _ if after_digits.starts_with(char::is_numeric) => (format!("${{{digits}}}"), after_digits),
            _ => (format!("${digits}"), after_digits),
        };
        written.extend([plain(before), element]);
    }
    written + &plain(rest)
}

//! Characters beyond U+FFFF, such as emoji, in places where a stage sees only one of their two units.

use crate::compile::Mapping;
use crate::diagnostic::printable;
use crate::inspect::diagnostic::Finding;
use crate::inspect::words;
use crate::regex::{Flags, Pattern, Token};
use crate::syntax::Lines;
use crate::text::{Span, as_char};

fn is_pair(units: &[u16]) -> bool {
    matches!(units, [0xD800..0xDC00, 0xDC00..0xE000])
}

pub fn check(lines: &Lines, regex: Span, flags: Flags) -> Vec<Finding> {
    let text = lines.text(regex);
    if !text.windows(2).any(is_pair) {
        return Vec::new();
    }
    let finding = |(token, span): (Token, Span)| match token {
        Token::Class => in_class(lines, span.shifted(regex.start())),
        Token::Quantifier => {
            let character = Span::new(span.start().checked_sub(2)?, span.start());
            is_pair(&text[character.range()]).then(|| repeated(lines, character.shifted(regex.start())))
        }
        _ => None,
    };
    Pattern::tokens(text, flags, &lines.arguments).into_iter().filter_map(finding).collect()
}

fn in_class(lines: &Lines, class: Span) -> Option<Finding> {
    let units = &lines.written[class.range()];
    let first = units.windows(2).position(is_pair)?;
    let character = Span::new(first, first + 2).shifted(class.start());
    let message = format!("a class cannot match {} as one character", words::code(lines.text(character)));
    let finding = Finding::warning("split-character", character, message)
        .effect("it matches either of its two UTF-16 units, which other characters share");
    let is_negated = as_char(units[1]) == '^';
    let members = String::from_utf16_lossy(&units[1 + usize::from(is_negated)..units.len() - 1]);
    let (beyond, others): (String, String) = members.chars().partition(|member| member.len_utf16() == 2);
    let beyond = beyond.chars().map(String::from).collect::<Vec<_>>().join("|");
    // These could join with a neighbour, or be cut off from the character that they modify.
    let is_fragile = |pair: &[char]| {
        pair.iter().any(|c| c.len_utf16() == 2) && pair.iter().any(|c| "-\\\u{200D}\u{FE0F}".contains(*c))
    };
    if members.chars().collect::<Vec<_>>().windows(2).any(is_fragile) || (!is_negated && others.starts_with('^')) {
        return Some(finding.help("put such characters in alternatives beside the class, as in `(?:[a-z]|😀|😁)`"));
    }
    let fix = match (is_negated, others.is_empty()) {
        (false, true) => format!("(?:{beyond})"),
        (false, false) => format!("(?:{beyond}|[{others}])"),
        (true, _) => format!(r"(?:(?!{beyond})[\uD800-\uDBFF][\uDC00-\uDFFF]|[^{others}\p{{Cs}}])"),
    };
    Some(finding.help(format!("write `{}`", printable(&fix))).fix(class, fix).safe_if(true))
}

fn repeated(lines: &Lines, character: Span) -> Finding {
    let written = String::from_utf16_lossy(lines.text(character));
    let shown = words::source(lines.text(character), 2);
    Finding::warning("split-character", character, format!("the quantifier after `{shown}` repeats only half of it"))
        .effect("it is two UTF-16 units")
        .help(format!("write `(?:{shown})`"))
        .fix(character, format!("(?:{written})"))
        .safe_if(true)
}

/// A character in the first set of a transliteration whose first unit is changed, which many characters share.
pub fn in_set(lines: &Lines, set: Span, mapping: &Mapping) -> Option<Finding> {
    let is_split = |units: &[u16]| is_pair(units) && mapping.map(units[0]) != Some(Some(units[0]));
    let first = lines.text(set).windows(2).position(is_split)?;
    let character = Span::new(first, first + 2).shifted(set.start());
    let message = format!("a transliteration cannot map {} as one character", words::code(lines.text(character)));
    let finding = Finding::warning("split-character", character, message)
        .effect("it maps each of its two UTF-16 units, which other characters share");
    Some(finding.help("replace it in a stage of its own, with a regex and a substitution"))
}

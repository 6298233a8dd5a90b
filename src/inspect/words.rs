//! The words in which programs are described.

use std::fmt::Display;

use crate::diagnostic::printable_units;
use crate::syntax::{Action, Compound, Dialect, Kind};
use crate::text::{LF, PILCROW, View};

/// Source text as it is written, safe to print, and cut after `longest` units.
pub fn source(text: &[u16], longest: usize) -> String {
    let written: Vec<u16> = text.iter().take(longest).map(|&unit| if unit == LF { PILCROW } else { unit }).collect();
    printable_units(&written) + if text.len() > longest { "..." } else { "" }
}

/// Source text as it is written, for an edit.
pub fn as_written(text: &[u16]) -> String {
    String::from_utf16_lossy(text).replace('\n', "¶")
}

/// A short piece of source text, in backticks.
pub fn code(text: &[u16]) -> String {
    in_backticks(&source(text, 40))
}

pub fn in_backticks(shown: &str) -> String {
    if shown.contains('`') { format!("`` {shown} ``") } else { format!("`{shown}`") }
}

/// A value, in quotes.
pub fn string(text: &[u16]) -> String {
    match text {
        [lone @ 0xD800..0xE000] => format!("\"\\u{{{lone:x}}}\""),
        _ => format!("{:?}", View::Wide(text).to_string_lossy()),
    }
}

/// The same, but a character that is hard to see has its name, and a long text is cut.
pub fn text(text: &[u16]) -> String {
    const LONGEST: usize = 60;
    let name = match text {
        [] => "nothing",
        [LF] => "a line feed",
        [0x09] => "a tab",
        [0x0D] => "a carriage return",
        [0x20] => "a space",
        _ => return string(&text[..text.len().min(LONGEST)]) + if text.len() > LONGEST { "..." } else { "" },
    };
    name.to_owned()
}

/// `1 stage`, `2 stages`
pub fn counted(count: impl Display, noun: &str) -> String {
    let (count, plural) = (count.to_string(), if noun.ends_with("ch") { "es" } else { "s" });
    format!("{count} {noun}{}", if count == "1" { "" } else { plural })
}

/// `a, b and c`. A long list is cut short.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    listed_with("and", items)
}

pub fn listed_with(conjunction: &str, items: impl IntoIterator<Item = String>) -> String {
    const LONGEST: usize = 8;
    let mut items: Vec<String> = items.into_iter().take(LONGEST + 1).collect();
    if let Some(surplus) = items.get_mut(LONGEST) {
        *surplus = "more".to_owned();
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// What the dialect calls a type of stage.
pub fn stage_type(kind: &Kind, dialect: Dialect) -> &'static str {
    match kind {
        Kind::Atomic(Action::Count | Action::List, _) if dialect == Dialect::V0_8_2 => "match",
        Kind::Atomic(Action::NumericSort, _) if dialect == Dialect::V0_8_2 => "sort",
        Kind::Atomic(action, _) => match action {
            Action::Replace => "replace",
            Action::Count => "count",
            Action::List => "list",
            Action::Positions => "positions",
            Action::Split => "split",
            Action::Grep => "grep",
            Action::AntiGrep => "anti-grep",
            Action::Sort => "sort",
            Action::NumericSort => "numeric-sort",
            Action::Deduplicate => "deduplicate",
            Action::Reverse => "reverse",
            Action::Pad => "pad",
            Action::Transliterate => "transliterate",
            Action::CyclicTransliterate => "cyclic-transliterate",
            Action::Constant => "constant",
        },
        Kind::Group { .. } => "group",
        Kind::Compound(compound, _) => match compound {
            Compound::Loop => "loop",
            Compound::PerLine => "per-line",
            Compound::PerMatch => "per-match",
            Compound::Conditional => "conditional",
            Compound::DryRun => "dry-run",
            Compound::Eval => "eval",
            Compound::Output(_) => "output",
        },
    }
}

/// Deeper levels show their number instead, so that the output stays in proportion to the program.
pub fn indent(depth: usize) -> String {
    const DEEPEST: usize = 24;
    let spaces = "  ".repeat(depth.min(DEEPEST));
    if depth > DEEPEST { format!("{spaces}[{depth}] ") } else { spaces }
}

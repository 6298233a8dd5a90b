//! A stage's regex flags, and where each comes from.

use crate::inspect::outline::Outline;
use crate::regex::Flags;
use crate::syntax::{Kind, StageId};
use crate::text::{Span, as_char};

pub const MEANINGS: [&str; Flags::LETTERS.len()] = [
    "invariant culture",
    "ECMAScript",
    "ignore case",
    "multiline",
    "explicit capture",
    "right to left",
    "single line",
    "free spacing",
];

pub fn each() -> impl Iterator<Item = (usize, char, Flags)> {
    Flags::LETTERS.char_indices().filter_map(|(index, letter)| Some((index, letter, Flags::from_letter(letter)?)))
}

pub fn letters(flags: Flags) -> String {
    each().filter(|&(.., flag)| flags.contains(flag)).map(|(_, letter, _)| letter).collect()
}

pub fn describe(outline: &Outline<'_>, id: StageId) -> Vec<String> {
    let stage = &outline.tree.stages[id];
    let is_atomic = matches!(stage.kind, Kind::Atomic(..));
    let describe = |(index, letter, flag): (usize, char, Flags)| {
        let origin = outline.flag_origins[id][index]?;
        let inherited = || format!("from {}", origin_of(outline, origin, letter));
        let how = match (outline.flags[id].contains(flag), origin == id) {
            (_, true) if !stage.kind.passes_inherited_flags() => "set here, for the stages inside".to_owned(),
            (true, true) => format!("set here{}", if is_atomic { "" } else { ", for the stages inside" }),
            (true, false) if stage.kind.passes_inherited_flags() => format!("inherited {}", inherited()),
            (true, false) => format!("{}, but not passed on to the stages inside", inherited()),
            (false, true) => "off, since giving it here toggles the inherited one".to_owned(),
            (false, false) => format!("off, toggled back by {}", origin_of(outline, origin, letter)),
        };
        Some(format!("{letter} ({}): {how}", MEANINGS[index]))
    };
    each().filter_map(describe).collect()
}

/// A group's flags may be on either bracket, and those may be far apart.
fn origin_of(outline: &Outline<'_>, id: StageId, letter: char) -> String {
    /// Every stage inside asks, so a very long configuration is not searched in full.
    const SEARCHED: usize = 256;
    let stage = &outline.tree.stages[id];
    let has_letter = |span: &Span| outline.lines.text(*span).iter().take(SEARCHED).any(|&unit| as_char(unit) == letter);
    let span = match stage.kind {
        Kind::Group { closer: Some(closer), .. } if !has_letter(&stage.span) => closer,
        _ => stage.span,
    };
    let (line, _) = outline.locator.position(span.start());
    format!("the {} {} on line {line}", outline.stage_type(id), outline.code(span))
}

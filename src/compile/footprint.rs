//! Upper estimates of the memory that compiling takes, so that it can be charged beforehand.

use crate::syntax::{Action, Kind, LONGEST_SET, Source};
use crate::text::as_char;

use super::Compiled;

/// The copies of the source, and a literal.
const PER_UNIT: usize = 16;
/// A stage with its plan.
const PER_LINE: usize = 1024;
/// Each character of a configuration may be a stage with options of its own.
const PER_CONFIGURATION_UNIT: usize = 1024;
/// An element of a substitution, with the literal after it.
const PER_ELEMENT: usize = 1024;
/// A regex's tree and its code for both widths of text.
const PER_REGEX_LETTER: usize = 256;
const PER_REGEX_SYMBOL: usize = 1024;
/// A character of a transliteration's sets, written out.
const PER_SET_UNIT: usize = 16;

fn sum(parts: impl Iterator<Item = usize>) -> usize {
    parts.fold(0, usize::saturating_add)
}

impl Source {
    pub(crate) fn parsing_bytes(&self) -> usize {
        *self.lines.parsing_bytes.get_or_init(|| of_source(&self.lines.written))
    }
}

/// What parsing a program takes.
pub fn of_source(source: &[u16]) -> usize {
    // A line's configuration ends at its last backtick, at the latest.
    let (mut lines, mut configuration, mut elements, mut counted) = (1, 0, 0, 0);
    for (index, &unit) in source.iter().enumerate() {
        match u8::try_from(unit) {
            Ok(b'\n') => (lines, counted) = (lines + 1, index + 1),
            Ok(b'`') => (configuration, counted) = (configuration + index - counted, index),
            Ok(b'$' | b'*' | b')' | b'}') => elements += 1,
            _ => {}
        }
    }
    let parts =
        [(lines, PER_LINE), (source.len(), PER_UNIT), (configuration, PER_CONFIGURATION_UNIT), (elements, PER_ELEMENT)];
    sum(parts.into_iter().map(|(count, bytes)| count.saturating_mul(bytes)))
}

/// What a program's stages add to that when they first run.
pub fn of_patterns(program: &Compiled) -> usize {
    sum(program.tree.stages.iter().map(|stage| match &stage.kind {
        Kind::Atomic(action, rules) if *action != Action::Constant => sum(rules.iter().map(|rule| {
            let pattern = program.lines.text(rule.pattern);
            of_regex(pattern.iter().copied()).saturating_add(if action.transliterates() { of_sets(pattern) } else { 0 })
        })),
        _ => 0,
    }))
}

pub fn of_regex(pattern: impl Iterator<Item = u16>) -> usize {
    sum(pattern.map(|unit| if as_char(unit).is_alphanumeric() { PER_REGEX_LETTER } else { PER_REGEX_SYMBOL }))
}

fn of_sets(pattern: &[u16]) -> usize {
    let ranges = pattern.windows(3).filter(|three| as_char(three[1]) == '-');
    let spelled = sum(ranges.map(|three| usize::from(three[0].max(three[2]))));
    // A letter can stand for a class, and an `o` for the whole of the other set.
    let copies = 1 + pattern.iter().filter(|&&unit| as_char(unit) == 'o').count();
    spelled.saturating_add(pattern.len().saturating_mul(96)).saturating_mul(copies).min(LONGEST_SET) * PER_SET_UNIT
}

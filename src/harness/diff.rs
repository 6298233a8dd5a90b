//! How two outputs differ, in a form that hides nothing and fits a screen.

use std::fmt;

use similar::{Algorithm, DiffOp, DiffTag};
use unicode_general_category::{GeneralCategory, get_general_category};

const CONTEXT_LINES: usize = 2;
/// Of each run of lines that only one side has.
const MOST_CHANGED_LINES: usize = 12;
const MOST_LINES: usize = 60;
/// Aligning takes quadratic time at worst, so it sees only this many lines from the first difference on.
const MOST_ALIGNED_LINES: usize = 1000;
const MOST_COLUMNS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffKind {
    Same,
    Expected,
    Actual,
    /// Stands for lines that are left out.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffLine {
    pub kind: DiffKind,
    /// As made by [`visible`].
    pub text: String,
}

impl fmt::Display for DiffLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.kind {
            DiffKind::Same | DiffKind::Gap => ' ',
            DiffKind::Expected => '-',
            DiffKind::Actual => '+',
        };
        write!(formatter, "{sign} {}", self.text)
    }
}

/// The changed lines with some context. It is empty only if the texts are equal.
pub fn diff(expected: &str, actual: &str) -> Vec<DiffLine> {
    let [old, new] = [expected, actual].map(|text| text.split_inclusive('\n'));
    let skipped =
        old.clone().zip(new.clone()).take_while(|(old, new)| old == new).count().saturating_sub(CONTEXT_LINES);
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|lines| lines.skip(skipped).take(MOST_ALIGNED_LINES).collect());
    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES) {
        let first = skipped + hunk[0].old_range().start;
        lines.extend((first > 0).then(|| gap(format!("from line {}:", first + 1))));
        lines.extend(hunk.iter().flat_map(|change| lines_of(change, &old, &new)));
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push(gap("and more differences".into()));
    }
    lines
}

fn lines_of(change: &DiffOp, old: &[&str], new: &[&str]) -> Vec<DiffLine> {
    let (tag, old_range, new_range) = change.as_tag_tuple();
    let (old, new) = (&old[old_range], &new[new_range]);
    if tag == DiffTag::Equal {
        return side(DiffKind::Same, old, &[]);
    }
    [side(DiffKind::Expected, old, new), side(DiffKind::Actual, new, old)].concat()
}

/// A long line is shown around the place where it departs from its counterpart.
fn side(kind: DiffKind, lines: &[&str], counterparts: &[&str]) -> Vec<DiffLine> {
    let show = |(index, line): (usize, &&str)| {
        let counterpart = counterparts.get(index).copied().unwrap_or_default();
        let common = line.chars().zip(counterpart.chars()).take_while(|(own, other)| own == other).count();
        let cut = if common < MOST_COLUMNS { 0 } else { common - MOST_COLUMNS / 4 };
        let rest = line.char_indices().nth(cut).map_or("", |(offset, _)| &line[offset..]);
        DiffLine { kind, text: if cut == 0 { visible(rest) } else { format!("[{cut} characters]{}", visible(rest)) } }
    };
    let shown = lines.iter().enumerate().take(MOST_CHANGED_LINES).map(show);
    shown.chain((lines.len() > MOST_CHANGED_LINES).then(|| gap("and more lines".into()))).collect()
}

fn gap(text: String) -> DiffLine {
    DiffLine { kind: DiffKind::Gap, text: format!("... {text}") }
}

/// The start of a text on one line: a space is `·`, a tab `→`, a CR `␍` and an LF `¶`. Whatever else cannot be seen,
/// and those four signs themselves, are written like `\u{a0}`.
pub fn visible(text: &str) -> String {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, SpaceSeparator};
    let (mut shown, mut characters) = (String::new(), text.chars());
    for character in characters.by_ref().take(MOST_COLUMNS) {
        match (character, get_general_category(character)) {
            (' ', _) => shown.push('·'),
            ('\t', _) => shown.push('→'),
            ('\r', _) => shown.push('␍'),
            ('\n', _) => shown.push('¶'),
            ('·' | '→' | '␍' | '¶', _)
            | (_, Control | Format | LineSeparator | ParagraphSeparator | SpaceSeparator) => {
                shown.extend(character.escape_unicode());
            }
            _ => shown.push(character),
        }
    }
    match characters.count() {
        0 => shown,
        more => format!("{shown}[{more} more]"),
    }
}

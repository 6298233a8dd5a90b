//! Finds the lines of undecoded UTF-8 that hold one of a pattern's literals, so that no other needs decoding.
//!
//! fancy-regex does the search. It reads much of .NET's syntax differently, so it never sees a user's pattern: it is
//! given an alternation of literals, spelt out in code points.

use fancy_regex::{BytesMode, RegexBuilder};

use crate::ir::{Ir, Spellings};
use crate::literals::{Effort, ways};
use crate::text::scan;

use super::Prefilter;

const MAX_LITERALS: usize = 64;
const MAX_LEN: usize = 12;
/// In bytes. Shorter literals are in too many lines.
const MIN_BYTES: usize = 3;
/// How many steps of the pattern a literal may begin at.
const MAX_STARTS: usize = 64;
/// Once this many lines have been kept and they are most of the text, the rest is kept unseen.
const TRIAL_LINES: usize = 32;

#[derive(Debug)]
pub struct Screen(fancy_regex::Regex);

impl Screen {
    /// The pattern must be lowered for wide texts, and run forward.
    pub fn new(ir: &Ir) -> Option<Self> {
        // Half a pair has no UTF-8, and U+FFFD may stand for malformed bytes.
        let is_encodable =
            |spellings: &Spellings| !spellings.iter().any(|unit| matches!(unit, 0xD800..0xE000 | 0xFFFD));
        let steps = &ir.root().steps;
        let from = |index| -> Vec<Vec<Spellings>> {
            let ways = ways(ir, &steps[index..], Effort::literals(MAX_LITERALS, MAX_LEN));
            ways.iter().map(|way| way.literal().take(MAX_LEN).take_while(is_encodable).collect()).collect()
        };
        let bytes = |literal: &Vec<Spellings>| literal.iter().map(|units| if units[0] < 0x80 { 1 } else { 2 }).sum();
        let shortest = |literals: &Vec<_>| literals.iter().map(bytes).min().unwrap_or(0);
        let literals = (0..steps.len().min(MAX_STARTS)).rev().map(from).max_by_key(shortest)?;
        if shortest(&literals) < MIN_BYTES {
            return None;
        }
        let class = |spellings: &Spellings| format!("[{}]", spellings.map(|unit| format!("\\x{{{unit:X}}}")).concat());
        let branches: Vec<String> = literals.iter().map(|literal| literal.iter().map(class).collect()).collect();
        RegexBuilder::new(&branches.join("|")).bytes_mode(BytesMode::UnicodeBytes).build().ok().map(Self)
    }

    /// Drops lines that cannot hold a match, each with an LF. If it drops all, the text is empty.
    pub fn keep_candidate_lines(&self, text: &mut Vec<u8>) {
        let (mut kept, mut from, mut lines) = (0, 0, 0);
        while from < text.len() {
            let line = if lines >= TRIAL_LINES && 2 * kept > from {
                from..text.len()
            } else {
                let Some(found) = self.find(text, from, text.len()) else { break };
                let line = scan::line_around(&text[from..], found - from).shifted(from);
                line.start()..text.len().min(line.end() + 1)
            };
            text.copy_within(line.clone(), kept);
            (kept, from, lines) = (kept + line.len(), line.end, lines + 1);
        }
        text.truncate(kept - usize::from(text[..kept].ends_with(b"\n")));
    }
}

/// Its places are the bytes at which one of the literals begins.
impl Prefilter<u8> for Screen {
    fn find(&self, text: &[u8], low: usize, high: usize) -> Option<usize> {
        let found = self.0.find_from_pos(text, low).map_or(Some(low), |found| Some(found?.start()));
        found.filter(|&start| start < high)
    }
}

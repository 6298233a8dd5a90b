//! Finds the parts of undecoded UTF-8 that lie around one of a pattern's literals, so that no other needs decoding.
//!
//! fancy-regex does the search. It reads much of .NET's syntax differently, so it never sees a user's pattern: it is
//! given an alternation of literals, spelt out in code points.

use std::ops::Range;

use fancy_regex::{BytesMode, RegexBuilder};

use crate::ir::{Ir, Spellings};
use crate::limits::{Limits, Result};
use crate::literals::{Effort, ways};
use crate::locality::Window;
use crate::text::{LF, Storage, codec, scan};

const MAX_LITERALS: usize = 64;
const MAX_LEN: usize = 12;
/// In bytes. Shorter literals are in too many lines.
const MIN_BYTES: usize = 3;
/// How many steps of the pattern a literal may begin at.
const MAX_STARTS: usize = 64;
/// A find costs as much as decoding this many bytes: of a text in another script, and of one that is mostly ASCII.
const FIND_COST: usize = 48;
const FIND_COST_IN_ASCII: usize = 1024;
/// It gives up once it has cost this much more than decoding half of the text that it has passed.
const ALLOWANCE: usize = 4096;
/// So many bytes are searched between two looks at the clock.
const BLOCK: usize = 4 << 20;

#[derive(Debug)]
pub struct Screen(fancy_regex::Regex);

impl Screen {
    /// The pattern must be lowered for wide texts, and run forward.
    pub fn new(ir: &Ir) -> Option<Self> {
        // Half a pair has no UTF-8, and U+FFFD may stand for malformed bytes. LFs are put between the parts.
        let is_encodable =
            |spellings: &Spellings| !spellings.iter().any(|unit| matches!(*unit, LF | 0xD800..0xE000 | 0xFFFD));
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

    /// The lines with a literal, or as much around each as a match with this window can read. `None` if that is most.
    pub fn excerpt(&self, text: &[u8], window: Option<&Window>, limits: &Limits) -> Result<Option<Storage<u8>>> {
        let (mut excerpt, mut from, mut copied, mut cost) = (Storage::default(), 0, 0, 0);
        let find_cost = if codec::is_mostly_ascii(text) { FIND_COST_IN_ASCII } else { FIND_COST };
        while let Some(found) = self.find(text, from, limits)? {
            let part = match window {
                Some(window) => {
                    let near = &text[..text.len().min(found + ALLOWANCE + found / 2)];
                    reach(near, found, copied, window)
                }
                None => scan::line_around(&text[from..], found - from).shifted(from).range(),
            };
            cost += find_cost + part.len();
            if cost > ALLOWANCE + found / 2 {
                return Ok(None);
            }
            let new = &text[part.start.max(copied)..part.end.max(copied)];
            excerpt.make_room(new.len() + 1, limits)?;
            if part.start > copied && copied > 0 {
                excerpt.push(b'\n');
            }
            excerpt.extend_from_slice(new);
            (from, copied) = (if window.is_some() { found + 1 } else { part.end }, part.end.max(copied));
        }
        Ok(Some(excerpt))
    }

    /// Where the next literal begins.
    fn find(&self, text: &[u8], mut from: usize, limits: &Limits) -> Result<Option<usize>> {
        while from < text.len() {
            let end = text.len().min(from + BLOCK);
            let block = &text[from..text.len().min(end + 3 * MAX_LEN)];
            let found = self.0.find(block).map_or(Some(from), |found| Some(from + found?.start()));
            if let Some(found) = found.filter(|&found| found < end) {
                return Ok(Some(found));
            }
            limits.check_clock()?;
            from = end;
        }
        Ok(None)
    }
}

/// All that an attempt which passes this place can read, as far back as `floor`. It is cut at ASCII characters.
fn reach(text: &[u8], place: usize, floor: usize, window: &Window) -> Range<usize> {
    let counts = |at: &usize| text[*at].is_ascii() && window.counts(text[*at].into());
    let floor = floor.min(place);
    let start = (floor..place).rev().filter(counts).nth(window.ahead + window.behind).unwrap_or(floor);
    start..(place..text.len()).filter(counts).nth(window.ahead).map_or(text.len(), |last| last + 1)
}

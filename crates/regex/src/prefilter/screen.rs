//! Finds the lines of undecoded UTF-8 that hold one of a pattern's literals, so that no other needs decoding.
//!
//! fancy-regex does the search. It reads much of .NET's syntax differently, so it never sees a user's pattern: it is
//! given an alternation of literals, spelt out in code points.

use std::fmt::Write;

use fancy_regex::{BytesMode, RegexBuilder};

use crate::ir::{Block, Ir, Step, Summary};
use crate::syntax::Direction;

use super::needle::{self, Spellings};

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

#[derive(Clone, Default)]
struct Literal {
    places: Vec<Spellings>,
    is_complete: bool,
}

impl Literal {
    fn bytes(&self) -> usize {
        self.places.iter().map(|spellings| if spellings[0] < 0x80 { 1 } else { 2 }).sum()
    }
}

impl Screen {
    /// The pattern must be lowered for wide texts, and run forward.
    pub fn new(ir: &Ir) -> Option<Self> {
        let steps = &ir.root().steps;
        let from = |index| extend(vec![Literal::default()], &steps[index..], &ir.blocks, 0);
        let shortest = |literals: &Vec<Literal>| literals.iter().map(Literal::bytes).min().unwrap_or(0);
        let literals = (0..steps.len().min(MAX_STARTS)).rev().map(from).max_by_key(shortest)?;
        if shortest(&literals) < MIN_BYTES {
            return None;
        }
        let mut pattern = String::new();
        for literal in literals {
            pattern += if pattern.is_empty() { "" } else { "|" };
            for spellings in literal.places {
                pattern.push('[');
                spellings.iter().try_for_each(|unit| write!(pattern, "\\x{{{unit:X}}}")).ok()?;
                pattern.push(']');
            }
        }
        RegexBuilder::new(&pattern).bytes_mode(BytesMode::UnicodeBytes).build().ok().map(Self)
    }

    /// Drops lines that cannot hold a match, each with an LF. If it drops all, the text is empty.
    pub fn keep_candidate_lines(&self, text: &mut Vec<u8>) {
        let (mut kept, mut from, mut lines) = (0, 0, 0);
        while from < text.len() {
            let is_dense = lines >= TRIAL_LINES && 2 * kept > from;
            let line = match if is_dense { None } else { self.0.find_from_pos(&text[..], from).ok() } {
                Some(None) => break,
                Some(Some(found)) => {
                    let start = memchr::memrchr(b'\n', &text[from..found.start()]).map_or(from, |lf| from + lf + 1);
                    start..memchr::memchr(b'\n', &text[found.start()..]).map_or(text.len(), |lf| found.start() + lf + 1)
                }
                None => from..text.len(),
            };
            text.copy_within(line.clone(), kept);
            (kept, from, lines) = (kept + line.len(), line.end, lines + 1);
        }
        text.truncate(kept - usize::from(text[..kept].ends_with(b"\n")));
    }
}

/// Lengthens the literals by what these steps must take, as far as that is known.
fn extend(mut literals: Vec<Literal>, steps: &[Step], blocks: &[Block], depth: usize) -> Vec<Literal> {
    // Half a pair has no UTF-8, and U+FFFD may stand for malformed bytes.
    let is_encodable = |spellings: &Spellings| spellings.iter().all(|unit| !matches!(unit, 0xD800..0xE000 | 0xFFFD));
    for step in steps {
        let (complete, mut open): (Vec<_>, Vec<_>) = literals.into_iter().partition(|literal| literal.is_complete);
        match (step, needle::spellings(step)) {
            _ if open.is_empty() => return complete,
            (_, Some(more)) => {
                for literal in &mut open {
                    let room = MAX_LEN - literal.places.len();
                    let usable = more.iter().take(room).take_while(|spellings| is_encodable(spellings)).count();
                    literal.places.extend_from_slice(&more[..usable]);
                    literal.is_complete = usable < more.len();
                }
            }
            (Step::Alternation(branches), _) if depth < MAX_LEN && open.len() * branches.len() <= MAX_LITERALS => {
                let ways =
                    branches.iter().flat_map(|&branch| extend(open.clone(), &blocks[branch].steps, blocks, depth + 1));
                match Vec::from_iter(ways.take(MAX_LITERALS + 1)) {
                    ways if complete.len() + ways.len() <= MAX_LITERALS => open = ways,
                    _ => open.iter_mut().for_each(|literal| literal.is_complete = true),
                }
            }
            _ if Summary::of(step, Direction::Forward, blocks).longest == 0 => {}
            _ => open.iter_mut().for_each(|literal| literal.is_complete = true),
        }
        literals = complete.into_iter().chain(open).collect();
    }
    literals
}

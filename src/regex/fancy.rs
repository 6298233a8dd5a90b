//! fancy-regex as a scanner for places where a match may start.
//!
//! It reads much of .NET's syntax differently, so it never sees a user's pattern. It is given a byte pattern
//! printed from our tree, for patterns that run left to right, are purely regular, and repeat nothing that can be
//! empty. That pattern leaves out assertions and lets `0xFF` stand for every higher unit, so it matches wherever
//! the real one does, and the backtracker confirms each place.

use std::fmt::Write;

use fancy_regex::{BytesMode, RegexBuilder};

use super::reach::Reach;
use super::set::Set;
use super::syntax::ast::{Direction, Node, NodeId, Pattern, UNBOUNDED};
use crate::text::Span;

/// Bounds that keep the automaton small, so that a search, which cannot be interrupted, is quick.
const MAX_DEPTH: usize = 24;
const MAX_COUNT: u32 = 64;
const MAX_PATTERN_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub struct Accelerator(fancy_regex::Regex);

impl Accelerator {
    pub fn new(pattern: &Pattern) -> Option<Self> {
        let mut printed = String::new();
        if pattern.direction == Direction::Backward
            || print(pattern, pattern.root, 0, &mut printed)? == Width::MayBeZero
        {
            return None;
        }
        RegexBuilder::new(&printed).bytes_mode(BytesMode::Ascii).build().ok().map(Self)
    }

    /// The leftmost place from `from` on where a match may be.
    pub fn find(&self, shadow: &[u8], from: usize) -> Result<Option<Span>, fancy_regex::Error> {
        Ok(self.0.find_from_pos(shadow, from)?.map(|found| Span::new(found.start(), found.end())))
    }
}

/// One byte for each unit.
pub fn shadow(text: &[u16]) -> Vec<u8> {
    text.iter().map(|&unit| unit.min(0xFF) as u8).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    MayBeZero,
    Positive,
}

/// `None` if the node is outside what the accelerator may be given.
fn print(pattern: &Pattern, node: NodeId, depth: usize, out: &mut String) -> Option<Width> {
    if depth > MAX_DEPTH || out.len() > MAX_PATTERN_BYTES {
        return None;
    }
    let child = |node, out: &mut String| print(pattern, node, depth + 1, out);
    match &pattern.nodes[node] {
        Node::Unit(unit) => print_set(Reach::of(*unit), out),
        Node::Class(class) => print_set(Set::of_class(class, true).possible(), out),
        Node::Assertion(_) => Some(Width::MayBeZero),
        Node::Capture { body, pop: None, .. } => child(*body, out),
        Node::Sequence(items) => {
            items.iter().try_fold(Width::MayBeZero, |width, &item| Some(width.max(child(item, out)?)))
        }
        Node::Choice(branches) => {
            let mut width = Width::Positive;
            for (index, &branch) in branches.iter().enumerate() {
                out.push_str(if index == 0 { "(?:" } else { "|" });
                width = width.min(child(branch, out)?);
            }
            out.push(')');
            Some(width)
        }
        Node::Repeat(body, quantifier) => {
            out.push_str("(?:");
            child(*body, out).filter(|&width| width == Width::Positive)?;
            // Only the start is used, so laziness spares a scan to the far end.
            match (quantifier.min, quantifier.max) {
                (min @ ..=MAX_COUNT, UNBOUNDED) => write!(out, "){{{min},}}?").ok()?,
                (min, max @ ..=MAX_COUNT) => write!(out, "){{{min},{max}}}?").ok()?,
                _ => return None,
            }
            Some(if quantifier.min == 0 { Width::MayBeZero } else { Width::Positive })
        }
        _ => None,
    }
}

fn print_set(reach: Reach, out: &mut String) -> Option<Width> {
    let bytes = if reach.meets(Reach::HIGH) { reach | Reach::of(0xFF) } else { reach };
    let mut members = bytes.low_units().peekable();
    members.peek()?;
    out.push('[');
    while let Some(first) = members.next() {
        let mut last = first;
        while let Some(next) = members.next_if(|&next| next - 1 == last) {
            last = next;
        }
        write!(out, "\\x{first:02X}-\\x{last:02X}").ok()?;
    }
    out.push(']');
    Some(Width::Positive)
}

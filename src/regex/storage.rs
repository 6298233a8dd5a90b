//! Chooses for each group the cheapest storage that serves everything that reads it.

use super::ast::{Node, Pattern};
use super::captures::{Column, Detail};
use super::ir::Register;
use super::reach::Reach;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Somebody needs the text of the latest capture.
    pub text: bool,
    /// Somebody needs the number of captures, or the older ones.
    pub depth: bool,
    pub tested: bool,
    pub definitions: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Storage {
    Dropped,
    Counter,
    Stack,
    /// Two registers, for a group that is captured exactly once before anything reads it.
    Pair {
        start: Register,
        uses: Reach,
        shortest: usize,
    },
}

impl Usage {
    pub const EVERYTHING: Self = Self { text: true, depth: true, tested: true, definitions: usize::MAX };

    pub fn storage(self) -> Storage {
        match self {
            Self { text: true, .. } => Storage::Stack,
            Self { depth: true, .. } | Self { tested: true, .. } => Storage::Counter,
            _ => Storage::Dropped,
        }
    }
}

pub fn usages(pattern: &Pattern, columns: &[Column]) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); pattern.groups.numbers().len()];
    for &(slot, detail) in columns {
        if let Some(slot) = slot {
            usages[slot].text |= detail != Detail::Count;
            usages[slot].depth |= detail != Detail::Last;
        }
    }
    for node in &pattern.nodes {
        match *node {
            Node::Backreference(reference) => usages[reference.slot].text = true,
            Node::IfGroup { slot, .. } => usages[slot].tested = true,
            Node::Capture { push, pop, .. } => {
                if let Some(pop) = pop {
                    usages[pop].depth = true;
                    // Even the count of a transfer's target depends on positions: some results are not captures.
                    usages[pop].text |= push.is_some();
                }
                if let Some(push) = push {
                    usages[push].definitions += 1;
                    usages[push].text |= pop.is_some();
                    usages[push].depth |= pop.is_some();
                }
            }
            _ => {}
        }
    }
    usages
}

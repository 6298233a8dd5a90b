//! Chooses for each group the cheapest storage that serves everything that reads it.

use crate::captures::{Column, Detail};
use crate::syntax::{Node, NodeId, Pattern};

use super::step::{Contents, Register};

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Somebody needs the text of the latest capture.
    pub text: bool,
    /// Somebody needs the number of captures, or the older ones.
    pub depth: bool,
    pub tested: bool,
    pub definitions: usize,
    pub is_recorded: bool,
    /// The first and the last backreference to the group.
    pub readers: Option<(NodeId, NodeId)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Storage {
    Dropped,
    Counter,
    Stack,
    /// Two registers, for a group that has always just been captured when it is read.
    Pair {
        start: Register,
        group: Contents,
    },
}

impl Usage {
    pub const EVERYTHING: Self =
        Self { text: true, depth: true, tested: true, definitions: usize::MAX, is_recorded: true, readers: None };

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
            usages[slot].is_recorded = true;
            usages[slot].text |= detail != Detail::Count;
            usages[slot].depth |= detail != Detail::Last;
        }
    }
    for (id, node) in pattern.nodes.iter().enumerate() {
        match *node {
            Node::Backreference(reference) => {
                let usage = &mut usages[reference.slot];
                (usage.text, usage.readers) = (true, Some((usage.readers.map_or(id, |(first, _)| first), id)));
            }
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

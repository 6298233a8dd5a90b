//! Patterns that are a short row of sets, such as `ba`, `\d` or `([b-z])a`, whose matches cannot overlap.
//!
//! Each start can then be tested on its own, and so many at once.

use std::ops::{Range, RangeInclusive};

use crate::syntax::{Direction, Node, Pattern, Slot};

/// Each range costs a pass over the text.
const MOST_RANGES: usize = 10;
/// Longer patterns match seldom, so that a search, which skips ahead, is quicker.
const MOST_PLACES: usize = 3;
const MOST_NODES: usize = 4 * MOST_RANGES;

/// It describes the pattern on narrow texts only.
#[derive(Debug)]
pub struct FixedWidth {
    /// For each place in a match, the bytes that may stand there. There is at least one place.
    pub sets: Vec<Vec<RangeInclusive<u8>>>,
    /// The places that each group captures, in the order in which they close.
    groups: Vec<(Slot, Range<usize>)>,
}

impl FixedWidth {
    pub(crate) fn of(pattern: &Pattern) -> Option<Self> {
        if pattern.direction == Direction::Backward || pattern.nodes.len() > MOST_NODES {
            return None;
        }
        // A node's units are those from its first descendant up to itself.
        let (nodes, firsts) = (&pattern.nodes, pattern.first_descendants());
        let is_unit = |node: &&Node| matches!(node, Node::Unit(_) | Node::Class(_));
        let place = |id: usize| nodes[..id].iter().filter(is_unit).count();
        let mut groups = Vec::new();
        for (id, node) in nodes.iter().enumerate() {
            match *node {
                Node::Capture { push: Some(slot), pop: None, .. } => groups.push((slot, place(firsts[id])..place(id))),
                Node::Unit(_) | Node::Class(_) | Node::Sequence(_) => {}
                _ => return None,
            }
        }
        let row = Self { sets: nodes.iter().filter(is_unit).map(ranges).collect(), groups };
        let is_short = row.sets.len() <= MOST_PLACES && row.sets.iter().map(Vec::len).sum::<usize>() <= MOST_RANGES;
        (is_short && !row.sets.is_empty() && !row.can_overlap()).then_some(row)
    }

    /// The places in a match that are the group's value.
    pub fn group(&self, slot: Slot) -> Option<Range<usize>> {
        self.groups.iter().rfind(|(own, _)| *own == slot).map(|(_, places)| places.clone())
    }

    fn can_overlap(&self) -> bool {
        let meet = |a: &RangeInclusive<u8>, b: &RangeInclusive<u8>| a.start() <= b.end() && b.start() <= a.end();
        (1..self.sets.len()).any(|shift| {
            let mut pairs = self.sets.iter().zip(&self.sets[shift..]);
            pairs.all(|(left, right)| left.iter().any(|a| right.iter().any(|b| meet(a, b))))
        })
    }
}

fn ranges(node: &Node) -> Vec<RangeInclusive<u8>> {
    if let Node::Unit(unit) = *node {
        return u8::try_from(unit).into_iter().map(|byte| byte..=byte).collect();
    }
    let members: Vec<u8> = (0..=u8::MAX).filter(|&byte| node.accepts(byte.into()) == Some(true)).collect();
    members.chunk_by(|&a, &b| a + 1 == b).map(|run| run[0]..=run[run.len() - 1]).collect()
}

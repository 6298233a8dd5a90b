//! Patterns that are a short row of sets, such as `ba`, `\d` or `([b-z])a`, whose matches cannot overlap.
//!
//! Each start can then be tested on its own, and so many at once.

use std::ops::{Range, RangeInclusive};

use crate::syntax::ast::{Direction, Node, Pattern, Slot};

use super::accepts;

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
    pub(super) fn of(pattern: &Pattern) -> Option<Self> {
        if pattern.direction == Direction::Backward || pattern.nodes.len() > MOST_NODES {
            return None;
        }
        let mut groups = Vec::new();
        let mut units = Vec::new();
        flatten(pattern, pattern.root, &mut units, &mut groups)?;
        let row = Self { sets: units.into_iter().map(ranges).collect(), groups };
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

fn flatten<'a>(
    pattern: &'a Pattern,
    id: usize,
    units: &mut Vec<&'a Node>,
    groups: &mut Vec<(Slot, Range<usize>)>,
) -> Option<()> {
    match &pattern.nodes[id] {
        unit @ (Node::Unit(_) | Node::Class(_)) => units.push(unit),
        Node::Sequence(items) => items.iter().try_for_each(|&item| flatten(pattern, item, units, groups))?,
        &Node::Capture { body, push: Some(slot), pop: None } => {
            let start = units.len();
            flatten(pattern, body, units, groups)?;
            groups.push((slot, start..units.len()));
        }
        _ => return None,
    }
    Some(())
}

fn ranges(node: &Node) -> Vec<RangeInclusive<u8>> {
    if let Node::Unit(unit) = *node {
        return u8::try_from(unit).into_iter().map(|byte| byte..=byte).collect();
    }
    let members: Vec<u8> = (0..=u8::MAX).filter(|&byte| accepts(node, byte.into()) == Some(true)).collect();
    members.chunk_by(|&a, &b| a + 1 == b).map(|run| run[0]..=run[run.len() - 1]).collect()
}

//! Literals that have to stand somewhere in a text for a pattern to match, however far the pattern itself reads.

use crate::syntax::{Direction, Groups, Node, Pattern};

const MOST_LANDMARKS: usize = 4;
const LONGEST: usize = 16;

/// The first few, each as a pattern of its own.
pub fn landmarks(pattern: &Pattern) -> Vec<Pattern> {
    // `None` stands for the end of something, after which the units in hand need not go on.
    let (mut literals, mut unvisited) = (vec![Vec::new()], vec![Some(pattern.root())]);
    while let Some(next) = unvisited.pop()
        && literals.len() <= MOST_LANDMARKS
    {
        let last = literals.len() - 1;
        match next.map(|id| &pattern.nodes[id]) {
            Some(&Node::Unit(unit)) => literals[last].push(unit),
            Some(Node::Sequence(items)) => unvisited.extend(items.iter().rev().copied().map(Some)),
            Some(&(Node::Capture { body, .. } | Node::Atomic(body))) => unvisited.push(Some(body)),
            Some(&Node::Look { body, negated: false, .. }) => unvisited.extend([None, Some(body), None]),
            Some(&Node::Repeat(body, times)) if times.min > 0 => unvisited.extend([None, Some(body), None]),
            _ if literals[last].is_empty() => {}
            _ => literals.push(Vec::new()),
        }
    }
    let as_pattern = |units: &Vec<u16>| {
        let mut nodes = Vec::from_iter(units.iter().copied().take(LONGEST).map(Node::Unit));
        nodes.push(Node::Sequence((0..nodes.len()).collect()));
        Pattern { nodes, direction: Direction::Forward, groups: Groups::new(Vec::new(), Vec::new()) }
    };
    literals.iter().filter(|units| !units.is_empty()).map(as_pattern).collect()
}

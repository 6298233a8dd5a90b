//! Spells a pattern in the bytes of UTF-8, so that it can search a text that has not been decoded.
//!
//! The bytes are then a narrow text like any other. A whole sequence means the same wherever it stands, even among
//! malformed ones, so a pattern that takes only whole sequences finds the same matches there.

use crate::ir::{CharSet, SetCache};
use crate::syntax::{Assertion, Class, Folding, Layer, Node, NodeId, Pattern, UnitRange};

/// Enough for the spellings of a letter whose case is ignored. Each more is a branch.
const MOST_SEQUENCES: usize = 4;

/// `None` if the pattern could match inside a character, or would be slower so.
pub fn spell(pattern: &Pattern) -> Option<Pattern> {
    let (mut nodes, mut sets) = (Vec::new(), SetCache::default());
    // For each node, what it has become, and whether it can match the empty text.
    let mut spelt: Vec<(NodeId, bool)> = Vec::with_capacity(pattern.nodes.len());
    for node in &pattern.nodes {
        let (new, is_empty) = (|id: NodeId| spelt[id].0, |id: NodeId| spelt[id].1);
        let all = |ids: &[NodeId]| ids.iter().copied().map(new).collect();
        let (node, may_be_empty) = match *node {
            Node::Unit(unit @ ..0x80) => (Node::Unit(unit), false),
            Node::Unit(unit) => (set(&[(unit, unit)], &mut nodes)?, false),
            Node::Class(ref class) if class.layers.iter().any(|layer| layer.negated || layer.categories != 0) => {
                return None;
            }
            Node::Class(ref class) => {
                (set(sets.ranges(&CharSet::of_class(class, true)).as_slice(), &mut nodes)?, false)
            }
            Node::Assertion(Assertion::Boundary { .. }) | Node::Capture { push: Some(_), pop: Some(_), .. } => {
                return None;
            }
            Node::Assertion(assertion) => (Node::Assertion(assertion), true),
            Node::Backreference(reference) if reference.folding != Folding::None => return None,
            Node::Backreference(reference) => (Node::Backreference(reference), true),
            Node::Sequence(ref items) => (Node::Sequence(all(items)), items.iter().copied().all(is_empty)),
            Node::Choice(ref branches) => (Node::Choice(all(branches)), branches.iter().copied().any(is_empty)),
            // A run of a set would become a loop with a choice in each round.
            Node::Repeat(body, times) if times.max > 1 && is_split(&pattern.nodes[body], &nodes[new(body)]) => {
                return None;
            }
            Node::Repeat(body, times) => (Node::Repeat(new(body), times), times.min == 0 || is_empty(body)),
            Node::Capture { body, push, pop } => (Node::Capture { body: new(body), push, pop }, is_empty(body)),
            Node::Atomic(body) => (Node::Atomic(new(body)), is_empty(body)),
            Node::Look { body, direction, negated } => (Node::Look { body: new(body), direction, negated }, true),
            Node::IfGroup { slot, yes, no } => (Node::IfGroup { slot, yes: new(yes), no: new(no) }, true),
            Node::IfMatch { test, yes, no } => (Node::IfMatch { test: new(test), yes: new(yes), no: new(no) }, true),
        };
        spelt.push((add(node, &mut nodes), may_be_empty));
    }
    (!spelt.last()?.1).then(|| Pattern { nodes, direction: pattern.direction, groups: pattern.groups.clone() })
}

fn is_split(old: &Node, new: &Node) -> bool {
    matches!(old, Node::Unit(_) | Node::Class(_)) && matches!(new, Node::Sequence(_) | Node::Choice(_))
}

fn add(node: Node, nodes: &mut Vec<Node>) -> NodeId {
    nodes.push(node);
    nodes.len() - 1
}

fn bytes(ranges: Vec<UnitRange>) -> Node {
    Node::Class(Class::new(Layer { ranges, ..Layer::default() }, Folding::None))
}

/// A node for these ascending ranges of units. Those inside it are added to the list.
fn set(ranges: &[UnitRange], nodes: &mut Vec<Node>) -> Option<Node> {
    let ascii = Vec::from_iter(ranges.iter().filter(|range| range.0 < 0x80).map(|&(low, high)| (low, high.min(0x7F))));
    // Half a pair has no UTF-8, and U+FFFD may stand for malformed bytes.
    let encode =
        |unit: u16| char::from_u32(unit.into()).filter(|_| unit != 0xFFFD).map(|it| it.to_string().into_bytes());
    let others = ranges.iter().flat_map(|&(low, high)| low.max(0x80)..=high).take(MOST_SEQUENCES + 1);
    let sequences: Vec<Vec<u8>> =
        others.map(encode).collect::<Option<_>>().filter(|all: &Vec<_>| all.len() <= MOST_SEQUENCES)?;
    if sequences.is_empty() {
        return Some(bytes(ascii));
    }
    let mut branches = Vec::from_iter((!ascii.is_empty()).then(|| add(bytes(ascii), nodes)));
    for family in sequences.chunk_by(|a, b| a[..a.len() - 1] == b[..b.len() - 1]) {
        let last = family[0].len() - 1;
        let ends = bytes(family.iter().map(|sequence| (sequence[last].into(), sequence[last].into())).collect());
        let items = family[0][..last].iter().map(|&byte| Node::Unit(byte.into())).chain([ends]);
        let sequence = Node::Sequence(items.map(|item| add(item, nodes)).collect());
        branches.push(add(sequence, nodes));
    }
    Some(if branches.len() == 1 { Node::Sequence(branches) } else { Node::Choice(branches) })
}

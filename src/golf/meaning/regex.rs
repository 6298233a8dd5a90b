//! What a regex matches, in which order, and what it leaves in the groups that are read.

use std::rc::Rc;

use foldhash::HashMap;

use super::MOST_DEPTH;
use crate::regex::{Assertion, Node, NodeId, Quantifier, UNBOUNDED};
use crate::regex::{Class, Folding, UnitRange};
use crate::regex::{Direction, Pattern, Slot};
use crate::text::{case, category};

/// A group is written out if it is repeated up to this many times.
const MOST_COPIES: u32 = 8;
const ONCE: Quantifier = Quantifier { min: 1, max: 1, lazy: false };

/// The units of each class that has been met, as ascending ranges with gaps between them.
#[derive(Default)]
pub struct Members(HashMap<Class, Rc<[UnitRange]>>);

impl Members {
    pub fn of(&mut self, class: &Class) -> Rc<[UnitRange]> {
        let list = || {
            // Where a stretch may begin within which the answer is the same.
            let mut starts = vec![0];
            let around = |(low, high): UnitRange| [low, high.saturating_add(1)];
            starts.extend(class.layers.iter().flat_map(|layer| layer.all_ranges()).flat_map(around));
            if class.layers.iter().any(|layer| layer.categories != 0) {
                starts.extend(category::changes());
            }
            if class.folding != Folding::None {
                starts.extend(case::cased_units().iter().flat_map(|&unit| around((unit, unit))));
            }
            starts.extend(1..=0x100);
            starts.sort_unstable();
            starts.dedup();
            let ends = starts[1..].iter().map(|next| next - 1).chain([u16::MAX]);
            Self::joined(starts.iter().copied().zip(ends).filter(|&(start, _)| class.contains(start)).collect())
        };
        self.0.entry(class.clone()).or_insert_with(list).clone()
    }

    /// Any ranges in that form.
    pub fn joined(mut ranges: Vec<UnitRange>) -> Rc<[UnitRange]> {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        ranges.into()
    }
}

#[derive(Debug, PartialEq)]
pub struct Meaning {
    shapes: Vec<Shape>,
    direction: Direction,
    /// The numbers and names of all groups, if any of them may be read.
    groups: Option<(Vec<u32>, Vec<NamedGroup>)>,
}

/// A name and its number.
type NamedGroup = (Vec<u16>, u32);

/// Groups are named by their index in a [`Numbering`].
#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Run(Atom, Quantifier),
    Assertion(Assertion),
    Choice(Vec<Vec<Shape>>),
    Repeat(Vec<Shape>, Quantifier),
    Capture { body: Vec<Shape>, push: Option<usize>, pop: Option<usize> },
    Atomic(Vec<Shape>),
    Look { body: Vec<Shape>, direction: Direction, negated: bool },
    IfGroup(usize, [Vec<Shape>; 2]),
    IfMatch([Vec<Shape>; 3]),
}

/// What can match in only one way, so that copies of it in a row can be counted.
#[derive(Clone, Debug, PartialEq)]
enum Atom {
    Set(Rc<[UnitRange]>),
    Backreference { group: usize, folding: Folding, unset_is_empty: bool },
}

/// The groups that are read, in the order in which they first appear.
pub struct Numbering {
    slots: Vec<Slot>,
    /// One that always holds the whole match, and that only the substitution reads.
    pub whole: Option<Slot>,
}

impl Numbering {
    pub fn index(&mut self, slot: Slot) -> usize {
        self.slots.iter().position(|&known| known == slot).unwrap_or_else(|| {
            self.slots.push(slot);
            self.slots.len() - 1
        })
    }
}

impl Meaning {
    /// `reads` has the groups that a substitution reads, each with whether it wants more than the text. With `None`, it
    /// may read any.
    pub fn new(pattern: &Pattern, reads: Option<&[(Slot, bool)]>, members: &mut Members) -> Option<(Self, Numbering)> {
        let all = 0..pattern.groups.numbers().len();
        let mut read: Vec<Slot> = pattern.nodes.iter().filter_map(slot_read_by).collect();
        let whole = reads.and_then(|reads| {
            whole_group(pattern).filter(|slot| !read.contains(slot) && !reads.contains(&(*slot, true)))
        });
        read.extend(all.clone().filter(|&slot| reads.is_none_or(|reads| reads.iter().any(|read| read.0 == slot))));
        read.retain(|&slot| Some(slot) != whole);
        let numbering = Numbering { slots: all.filter(|_| reads.is_none()).collect(), whole };
        let mut walk = Walk { pattern, read, numbering, members };
        let shapes = walk.shapes(pattern.root(), 0)?;
        let groups = reads.is_none().then(|| {
            let mut words: Vec<_> = pattern.groups.words().map(|(word, number)| (word.to_vec(), number)).collect();
            words.sort();
            (pattern.groups.numbers().to_vec(), words)
        });
        Some((Self { shapes, direction: pattern.direction, groups }, walk.numbering))
    }

    /// Whether every occurrence of each of these units is in a match.
    pub fn matches_each(&self, mut units: impl Iterator<Item = u16>) -> bool {
        let [Shape::Run(Atom::Set(set), Quantifier { min: ..=1, max: 1.., lazy: false })] = &self.shapes[..] else {
            return false;
        };
        units.all(|unit| set.iter().any(|&(low, high)| (low..=high).contains(&unit)))
    }
}

fn slot_read_by(node: &Node) -> Option<Slot> {
    match *node {
        Node::Backreference(reference) => Some(reference.slot),
        Node::IfGroup { slot, .. } => Some(slot),
        Node::Capture { pop, .. } => pop,
        _ => None,
    }
}

/// The group that is all of the pattern but for assertions, if nothing else captures into it.
fn whole_group(pattern: &Pattern) -> Option<Slot> {
    let items = if let Node::Sequence(items) = &pattern.nodes[pattern.root()] { &items[..] } else { &[pattern.root()] };
    let mut wide = items.iter().map(|&id| &pattern.nodes[id]);
    let is_wide = |node: &&Node| !matches!(node, Node::Assertion(_) | Node::Look { .. });
    let (&Node::Capture { push: Some(slot), pop: None, .. }, None) = (wide.find(is_wide)?, wide.find(is_wide)) else {
        return None;
    };
    let pushes = |node: &&Node| matches!(node, Node::Capture { push, .. } if *push == Some(slot));
    (pattern.nodes.iter().filter(pushes).count() == 1).then_some(slot)
}

struct Walk<'a> {
    pattern: &'a Pattern,
    read: Vec<Slot>,
    numbering: Numbering,
    members: &'a mut Members,
}

impl Walk<'_> {
    fn shapes(&mut self, id: NodeId, depth: usize) -> Option<Vec<Shape>> {
        let depth = (depth < MOST_DEPTH).then_some(depth + 1)?;
        let shape = match &self.pattern.nodes[id] {
            &Node::Unit(unit) => Shape::Run(Atom::Set([(unit, unit)].into()), ONCE),
            Node::Class(class) => Shape::Run(Atom::Set(self.members.of(class)), ONCE),
            &Node::Assertion(assertion) => Shape::Assertion(assertion),
            Node::Backreference(reference) => {
                let (folding, unset_is_empty) = (reference.folding, reference.unset_is_empty);
                let group = self.numbering.index(reference.slot);
                Shape::Run(Atom::Backreference { group, folding, unset_is_empty }, ONCE)
            }
            Node::Sequence(items) => return Some(sequence(self.each(items, depth)?.concat())),
            Node::Choice(branches) => choice(self.each(branches, depth)?),
            &Node::Repeat(body, quantifier) => return Some(repeat(self.shapes(body, depth)?, quantifier)),
            &Node::Capture { body, push, pop } => {
                let push = push.filter(|slot| self.read.contains(slot));
                let [push, pop] = [push, pop].map(|slot| slot.map(|slot| self.numbering.index(slot)));
                let body = self.shapes(body, depth)?;
                if push.or(pop).is_none() {
                    return Some(body);
                }
                Shape::Capture { body, push, pop }
            }
            &Node::Atomic(body) => Shape::Atomic(self.shapes(body, depth)?),
            &Node::Look { body, direction, negated } => {
                Shape::Look { body: self.shapes(body, depth)?, direction, negated }
            }
            &Node::IfGroup { slot, yes, no } => {
                Shape::IfGroup(self.numbering.index(slot), self.each(&[yes, no], depth)?.try_into().ok()?)
            }
            &Node::IfMatch { test, yes, no } => Shape::IfMatch(self.each(&[test, yes, no], depth)?.try_into().ok()?),
        };
        Some(vec![shape])
    }

    fn each(&mut self, ids: &[NodeId], depth: usize) -> Option<Vec<Vec<Shape>>> {
        ids.iter().map(|&id| self.shapes(id, depth)).collect()
    }
}

/// Joins runs of one atom. Together they try each total for the first time in the same order as one run does.
fn sequence(mut shapes: Vec<Shape>) -> Vec<Shape> {
    shapes.dedup_by(|next, kept| {
        let (Shape::Run(next_atom, next), Shape::Run(atom, kept)) = (next, kept) else { return false };
        let is_joined = atom == next_atom
            && (kept.lazy == next.lazy || kept.min == kept.max || next.min == next.max)
            && kept.min + next.min < UNBOUNDED;
        if is_joined {
            let max = (kept.max + next.max).min(UNBOUNDED);
            *kept = Quantifier { min: kept.min + next.min, max, lazy: kept.lazy || next.lazy };
        }
        is_joined
    });
    shapes
}

fn choice(branches: Vec<Vec<Shape>>) -> Shape {
    let set = |branch: &Vec<Shape>| {
        if let [Shape::Run(Atom::Set(set), ONCE)] = &branch[..] { Some(set.to_vec()) } else { None }
    };
    if let Some(sets) = branches.iter().map(set).collect::<Option<Vec<_>>>() {
        return Shape::Run(Atom::Set(Members::joined(sets.concat())), ONCE);
    }
    let flattened =
        |branch: Vec<Shape>| if let [Shape::Choice(inner)] = &branch[..] { inner.clone() } else { vec![branch] };
    Shape::Choice(branches.into_iter().flat_map(flattened).collect())
}

fn repeat(body: Vec<Shape>, Quantifier { min, max, lazy }: Quantifier) -> Vec<Shape> {
    let quantifier = Quantifier { min, max, lazy: lazy && min < max };
    let is_flat = body.len() <= MOST_COPIES as usize && body.iter().all(|shape| matches!(shape, Shape::Run(..)));
    match &body[..] {
        [Shape::Run(atom, ONCE)] => vec![Shape::Run(atom.clone(), quantifier)],
        _ if is_flat && min == max && max <= MOST_COPIES => sequence(vec![body; max as usize].concat()),
        _ => vec![Shape::Repeat(body, quantifier)],
    }
}

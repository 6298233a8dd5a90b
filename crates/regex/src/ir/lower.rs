//! From the syntax tree to blocks of steps, for one width of text and one set of recorded columns.

use crate::captures::Column;
use crate::limits::recurse;
use crate::syntax::{Backreference, Direction, Folding, Node, NodeId, Pattern, Slot};
use crate::tuning::Tuning;

use super::passes;
use super::storage::{self, Storage, Usage};
use super::{Backref, BlockId, CharSet, Contents, FirstSet, Ir, Register, Source, Step, Summary, Update};

/// Where a node stands.
#[derive(Clone, Copy)]
struct Place {
    direction: Direction,
    depth: usize,
    in_loop: bool,
    /// The innermost branch, loop body or the like. Whatever gets through that passes here.
    scope: NodeId,
}

pub fn lower(pattern: &Pattern, columns: &[Column], wide: bool, tuning: Tuning) -> Ir {
    let slots = pattern.groups.numbers().len();
    let usages = match tuning.contains(Tuning::GROUP_STORAGE) {
        true => storage::usages(pattern, columns),
        false => vec![Usage::EVERYTHING; slots],
    };
    let storage = usages.iter().map(|usage| usage.storage()).collect();
    let out = Ir { blocks: Vec::new(), storage, usages, registers: slots as Register, wide, tuning };
    let mut lowering =
        Lowering { pattern, out, was_read: vec![false; slots], first_inside: pattern.first_descendants() };
    lowering
        .block(pattern.root(), Place { direction: pattern.direction, depth: 0, in_loop: false, scope: pattern.root() });
    lowering.out
}

struct Lowering<'a> {
    pattern: &'a Pattern,
    out: Ir,
    /// The groups to which a backreference has been lowered so far.
    was_read: Vec<bool>,
    first_inside: Vec<NodeId>,
}

impl Lowering<'_> {
    fn block(&mut self, node: NodeId, place: Place) -> BlockId {
        let mut steps = Vec::new();
        self.node(node, place, &mut steps);
        passes::apply_context(&mut steps, place.direction, &self.out);
        self.out.add_block(steps, place.direction)
    }

    fn node(&mut self, node: NodeId, place: Place, steps: &mut Vec<Step>) {
        recurse(place.depth, || self.lower(node, Place { depth: place.depth + 1, ..place }, steps));
    }

    fn lower(&mut self, node: NodeId, place: Place, steps: &mut Vec<Step>) {
        let aside = |scope| Place { scope, ..place };
        let step = match self.pattern.nodes[node] {
            Node::Unit(256..) if !self.out.wide => Step::Fail,
            Node::Unit(unit) => match steps.last_mut() {
                Some(Step::Literal(units)) if self.out.tuning.contains(Tuning::MERGE) => return units.push(unit),
                _ => Step::Literal(vec![unit]),
            },
            Node::Class(ref class) => Step::Unit(CharSet::of_class(class, self.out.wide)),
            Node::Assertion(assertion) => Step::Assert(assertion),
            Node::Backreference(reference) => self.backref(reference, place.direction),
            Node::Sequence(ref items) => {
                return match place.direction {
                    Direction::Forward => items.iter().for_each(|&item| self.node(item, place, steps)),
                    Direction::Backward => items.iter().rev().for_each(|&item| self.node(item, place, steps)),
                };
            }
            Node::Choice(ref branches) => {
                Step::Alternation(branches.iter().map(|&branch| self.block(branch, aside(branch))).collect())
            }
            Node::Repeat(body, quantifier) => Step::Loop(
                self.block(body, Place { in_loop: place.in_loop || quantifier.max > 1, ..aside(body) }),
                quantifier,
            ),
            Node::Capture { body, push, pop } => return self.capture(body, push, pop, place, steps),
            Node::Atomic(body) => Step::Atomic(self.block(body, place)),
            Node::Look { body, direction, negated } => {
                let scope = if negated { body } else { place.scope };
                Step::Look { body: self.block(body, Place { direction, scope, ..place }), negated }
            }
            Node::IfGroup { slot, yes, no } => Step::IfGroup {
                group: slot as Register,
                is_stack: matches!(self.out.storage[slot], Storage::Stack),
                yes: self.block(yes, aside(yes)),
                no: self.block(no, aside(no)),
            },
            Node::IfMatch { test, yes, no } => Step::IfMatch {
                test: self.block(test, aside(test)),
                yes: self.block(yes, aside(yes)),
                no: self.block(no, aside(no)),
            },
        };
        passes::push(step, place.in_loop, place.depth, &mut self.out, steps);
    }

    fn backref(&mut self, reference: Backreference, direction: Direction) -> Step {
        let Backreference { slot, folding, unset_is_empty } = reference;
        self.was_read[slot] = true;
        let (source, mut group) = match self.out.storage[slot] {
            Storage::Pair { start, group } => (Source::Pair(start), group),
            _ => (Source::Stack(slot as Register), Contents::ANYTHING),
        };
        if folding != Folding::None {
            group.uses = FirstSet::UNITS;
        }
        Step::Backref { backref: Backref { source, folding, unset_is_empty, direction }, min: 1, max: 1, group }
    }

    fn capture(&mut self, body: NodeId, push: Option<Slot>, pop: Option<Slot>, place: Place, steps: &mut Vec<Step>) {
        let storage_of = |slot: Option<Slot>| slot.map(|slot| (slot as Register, self.out.storage[slot]));
        let closer = match (storage_of(push), storage_of(pop)) {
            (Some((stack, Storage::Stack)), _) => return steps.extend(self.stacked_capture(body, stack, pop, place)),
            (Some((counter, Storage::Counter)), _) => Some(Update::Count(counter)),
            (_, Some((counter, Storage::Counter))) => Some(Update::Uncount(counter)),
            (_, Some((stack, _))) => Some(Update::Pop(stack)),
            (_, None) => None,
        };
        self.node(body, place, steps);
        steps.extend(closer.map(Step::Update));
    }

    fn stacked_capture(&mut self, body: NodeId, stack: Register, pop: Option<Slot>, place: Place) -> Vec<Step> {
        let mut inner = Vec::new();
        self.node(body, place, &mut inner);
        let summary = Summary::of_steps(&inner, place.direction, &self.out.blocks);
        let slot = stack as Slot;
        let usage = self.out.usages[slot];
        let from = self.out.allocate(2);
        let save = |register, undo| Update::Save { register, undo };

        let scope = self.first_inside[place.scope]..=place.scope;
        let is_read_in_scope =
            usage.readers.is_none_or(|(first, last)| scope.contains(&first) && scope.contains(&last))
                && (!usage.is_recorded || place.scope == self.pattern.root());
        let is_pair =
            is_read_in_scope && !self.was_read[slot] && usage.definitions == 1 && !usage.depth && !usage.tested;
        let width = summary.width().and_then(|width| u32::try_from(width).ok());
        let (opener, closer) = match (pop, width) {
            (Some(pop), _) => {
                (Some(save(from, place.in_loop)), Update::Transfer { push: stack, pop: pop as Register, from })
            }
            _ if is_pair => {
                let Summary { uses, shortest, longest, .. } = summary;
                let group = Contents { uses, shortest, is_bounded: longest < usize::MAX };
                self.out.storage[slot] = Storage::Pair { start: from, group };
                let backward = place.direction as Register;
                (Some(save(from + backward, place.in_loop)), save(from + 1 - backward, place.in_loop))
            }
            (_, Some(width)) if self.out.tuning.contains(Tuning::GROUP_STORAGE) => {
                (None, Update::PushWidth { stack, width })
            }
            _ => (Some(save(from, place.in_loop)), Update::Push { stack, from }),
        };
        inner.splice(..0, opener.map(Step::Update));
        inner.push(Step::Update(closer));
        inner
    }
}

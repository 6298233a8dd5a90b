//! From the syntax tree to blocks of steps, for one width of text and one set of recorded columns.

use crate::limits::recurse;

use super::captures::Column;
use super::ir::{Block, BlockId, Echo, Note, Register, Source, Step};
use super::reach::Reach;
use super::set::Set;
use super::storage::{self, Storage, Usage};
use super::summary::Summary;
use super::syntax::ast::{Backreference, Direction, Node, NodeId, Pattern, Slot};
use super::syntax::class::Folding;
use super::{Tuning, optimise};

/// Where a node stands.
#[derive(Clone, Copy)]
struct Place {
    direction: Direction,
    depth: usize,
    in_loop: bool,
    /// The innermost branch, loop body or the like. Whatever gets through that passes here.
    scope: NodeId,
}

pub struct Lowered {
    /// The last is the whole pattern.
    pub blocks: Vec<Block>,
    pub storage: Vec<Storage>,
    pub usages: Vec<Usage>,
    pub registers: Register,
    pub wide: bool,
    pub tuning: Tuning,
}

impl Lowered {
    pub fn new(pattern: &Pattern, columns: &[Column], wide: bool, tuning: Tuning) -> Self {
        let slots = pattern.groups.numbers().len();
        let usages = match tuning {
            Tuning::TUNED => storage::usages(pattern, columns),
            Tuning::PLAIN => vec![Usage::EVERYTHING; slots],
        };
        let storage = usages.iter().map(|usage| usage.storage()).collect();
        let out = Self { blocks: Vec::new(), storage, usages, registers: slots as Register, wide, tuning };
        let mut lowering =
            Lowering { pattern, out, was_read: vec![false; slots], first_inside: pattern.first_descendants() };
        lowering
            .block(pattern.root, Place { direction: pattern.direction, depth: 0, in_loop: false, scope: pattern.root });
        lowering.out
    }

    pub fn root(&self) -> &Block {
        &self.blocks[self.blocks.len() - 1]
    }

    pub fn allocate(&mut self, count: Register) -> Register {
        self.registers += count;
        self.registers - count
    }

    pub fn add_block(&mut self, mut steps: Vec<Step>, direction: Direction) -> BlockId {
        if self.tuning == Tuning::TUNED {
            optimise::neighbours(&mut steps, direction, self.wide);
        }
        let summary = Summary::of_steps(&steps, direction, &self.blocks);
        self.blocks.push(Block { steps, direction, summary });
        self.blocks.len() - 1
    }
}

struct Lowering<'a> {
    pattern: &'a Pattern,
    out: Lowered,
    /// The groups to which a backreference has been lowered so far.
    was_read: Vec<bool>,
    first_inside: Vec<NodeId>,
}

impl Lowering<'_> {
    fn block(&mut self, node: NodeId, place: Place) -> BlockId {
        let mut steps = Vec::new();
        self.node(node, place, &mut steps);
        self.out.add_block(steps, place.direction)
    }

    fn node(&mut self, node: NodeId, place: Place, steps: &mut Vec<Step>) {
        recurse(place.depth, || self.lower(node, Place { depth: place.depth + 1, ..place }, steps));
    }

    fn lower(&mut self, node: NodeId, place: Place, steps: &mut Vec<Step>) {
        let aside = |scope| Place { scope, ..place };
        let step = match self.pattern.nodes[node] {
            Node::Unit(256..) if !self.out.wide => Step::Fail,
            Node::Unit(unit) => Step::Literal(vec![unit]),
            Node::Class(ref class) => Step::Unit(Set::of_class(class, self.out.wide)),
            Node::Assertion(assertion) => Step::Assert(assertion),
            Node::Backreference(reference) => self.echo(reference, place.direction),
            Node::Sequence(ref items) => {
                return match place.direction {
                    Direction::Forward => items.iter().for_each(|&item| self.node(item, place, steps)),
                    Direction::Backward => items.iter().rev().for_each(|&item| self.node(item, place, steps)),
                };
            }
            Node::Choice(ref branches) => {
                Step::Choice(branches.iter().map(|&branch| self.block(branch, aside(branch))).collect())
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
        match self.out.tuning {
            Tuning::TUNED => optimise::push(step, place.in_loop, &mut self.out, steps),
            Tuning::PLAIN => steps.push(step),
        }
    }

    fn echo(&mut self, reference: Backreference, direction: Direction) -> Step {
        let Backreference { slot, folding, unset_is_empty } = reference;
        self.was_read[slot] = true;
        let anything = !Reach::EDGE;
        let (source, uses, shortest) = match self.out.storage[slot] {
            Storage::Pair { start, uses, shortest } => {
                (Source::Pair(start), if folding == Folding::None { uses } else { anything }, shortest)
            }
            _ => (Source::Stack(slot as Register), anything, 0),
        };
        Step::Echo { echo: Echo { source, folding, unset_is_empty, direction }, min: 1, max: 1, uses, shortest }
    }

    fn capture(&mut self, body: NodeId, push: Option<Slot>, pop: Option<Slot>, place: Place, steps: &mut Vec<Step>) {
        let storage_of = |slot: Option<Slot>| slot.map(|slot| (slot as Register, self.out.storage[slot]));
        let closer = match (storage_of(push), storage_of(pop)) {
            (Some((stack, Storage::Stack)), _) => return self.stacked_capture(body, stack, pop, place, steps),
            (Some((counter, Storage::Counter)), _) => Some(Note::Count(counter)),
            (_, Some((counter, Storage::Counter))) => Some(Note::Uncount(counter)),
            (_, Some((stack, _))) => Some(Note::Pop(stack)),
            (_, None) => None,
        };
        self.node(body, place, steps);
        steps.extend(closer.map(Step::Note));
    }

    fn stacked_capture(
        &mut self,
        body: NodeId,
        stack: Register,
        pop: Option<Slot>,
        place: Place,
        steps: &mut Vec<Step>,
    ) {
        let mut inner = Vec::new();
        self.node(body, place, &mut inner);
        let summary = Summary::of_steps(&inner, place.direction, &self.out.blocks);
        let slot = stack as Slot;
        let usage = self.out.usages[slot];
        let from = self.out.allocate(2);
        let mark = |register, undo| Note::Mark { register, undo };

        let scope = self.first_inside[place.scope]..=place.scope;
        let is_read_in_scope =
            usage.readers.is_none_or(|(first, last)| scope.contains(&first) && scope.contains(&last))
                && (!usage.is_recorded || place.scope == self.pattern.root);
        let is_pair =
            is_read_in_scope && !self.was_read[slot] && usage.definitions == 1 && !usage.depth && !usage.tested;
        let width = summary.width().and_then(|width| u32::try_from(width).ok());
        let (opener, closer) = match (pop, width) {
            (Some(pop), _) => {
                (Some(mark(from, place.in_loop)), Note::Transfer { push: stack, pop: pop as Register, from })
            }
            _ if is_pair => {
                self.out.storage[slot] = Storage::Pair { start: from, uses: summary.uses, shortest: summary.shortest };
                let backward = place.direction as Register;
                (Some(mark(from + backward, place.in_loop)), mark(from + 1 - backward, place.in_loop))
            }
            (_, Some(width)) if self.out.tuning == Tuning::TUNED => (None, Note::PushWidth { stack, width }),
            _ => (Some(mark(from, place.in_loop)), Note::Push { stack, from }),
        };
        steps.extend(opener.map(Step::Note));
        steps.append(&mut inner);
        steps.push(Step::Note(closer));
    }
}

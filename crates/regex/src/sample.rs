//! Draws texts that a pattern may match.
//!
//! A draw walks the tree once and never backtracks. It passes over assertions and most lookarounds, so the caller has
//! to confirm each text with the matcher.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;

use crate::syntax::{Class, Direction, Folding, Node, NodeId, Pattern, Quantifier, Slot, UNBOUNDED};
use crate::text::LF;

/// Nodes visited and units copied, in one draw.
pub const MAX_STEPS: usize = 1 << 22;
/// From here on every repeat takes its minimum, or nested ones would multiply.
const LONG_DRAW: usize = 20_000;

type Texts = BTreeSet<Vec<u16>>;

pub struct Sampler {
    pattern: Pattern,
    /// For each node that is a class, the units to draw from.
    alphabets: Vec<OnceCell<Vec<u16>>>,
}

enum Task {
    Visit(NodeId),
    /// The body, the count drawn for it as the maximum, and the rounds done.
    Repeat(NodeId, Quantifier, u32),
    /// Ends a group that began at this position.
    Capture(Slot, usize),
    /// Ends a lookahead that began at this position.
    Rewind(usize),
}

/// A text in the making. What lies past the position was drawn for a lookahead, and is kept where it fits.
#[derive(Default)]
struct Draft {
    units: Vec<u16>,
    position: usize,
}

impl Draft {
    fn put(&mut self, unit: u16) {
        match self.units.get_mut(self.position) {
            Some(planned) => *planned = unit,
            None => self.units.push(unit),
        }
        self.position += 1;
    }
}

impl Sampler {
    pub fn new(pattern: Pattern) -> Self {
        Self { alphabets: vec![OnceCell::new(); pattern.nodes.len()], pattern }
    }

    /// A repeat with no upper bound adds at most `size` to its minimum. `None` if it takes too many steps.
    pub fn draw(&self, size: u32, random: &mut Rng) -> Option<Vec<u16>> {
        let mut captures: Vec<Vec<Range<usize>>> = vec![Vec::new(); self.pattern.groups.numbers().len()];
        let (mut draft, mut tasks, mut steps) = (Draft::default(), vec![Task::Visit(self.pattern.root())], 0);
        while let Some(task) = tasks.pop() {
            steps += 1;
            match task {
                Task::Repeat(body, quantifier, done) => {
                    if done < if steps < LONG_DRAW { quantifier.max } else { quantifier.min } {
                        tasks.extend([Task::Repeat(body, quantifier, done + 1), Task::Visit(body)]);
                    }
                }
                Task::Capture(slot, start) => captures[slot].push(start..draft.position),
                Task::Rewind(position) => draft.position = position,
                Task::Visit(id) => match &self.pattern.nodes[id] {
                    &Node::Unit(unit) => draft.put(unit),
                    Node::Class(class) => {
                        let alphabet = self.alphabets[id].get_or_init(|| alphabet(class));
                        member(class, alphabet, &draft, random).into_iter().for_each(|unit| draft.put(unit));
                    }
                    Node::Backreference(reference) => {
                        let capture = captures[reference.slot].last().cloned().unwrap_or_default();
                        steps += capture.len();
                        capture.for_each(|index| draft.put(draft.units[index]));
                    }
                    Node::Sequence(items) => tasks.extend(items.iter().rev().copied().map(Task::Visit)),
                    Node::Choice(branches) => tasks.extend(pick(branches, random).map(Task::Visit)),
                    &Node::Repeat(body, quantifier) => {
                        let max = repetitions(quantifier, size, random);
                        tasks.push(Task::Repeat(body, Quantifier { max, ..quantifier }, 0));
                    }
                    &Node::Capture { body, push, pop } => {
                        pop.and_then(|slot| captures[slot].pop());
                        tasks.extend(push.map(|slot| Task::Capture(slot, draft.position)));
                        tasks.push(Task::Visit(body));
                    }
                    &Node::Atomic(body) => tasks.push(Task::Visit(body)),
                    &Node::Look { body, direction: Direction::Forward, negated: false } if random.bool() => {
                        tasks.extend([Task::Rewind(draft.position), Task::Visit(body)]);
                    }
                    Node::Look { .. } | Node::Assertion(_) => {}
                    &Node::IfGroup { slot, yes, no } => {
                        tasks.push(Task::Visit(if captures[slot].is_empty() { no } else { yes }));
                    }
                    &Node::IfMatch { yes, no, .. } => tasks.push(Task::Visit(if random.bool() { yes } else { no })),
                },
            }
            if steps > MAX_STEPS {
                return None;
            }
        }
        draft.units.truncate(draft.position);
        Some(draft.units)
    }

    /// Texts among which are all that match, as far as the classes' alphabets go. `None` if there are more than `most`,
    /// or listing them takes too many steps.
    pub fn all(&self, most: usize) -> Option<Texts> {
        let nodes = &self.pattern.nodes;
        let steps = Cell::new(0);
        let gather = |texts: &mut dyn Iterator<Item = Vec<u16>>| {
            let mut all = Texts::new();
            for text in texts {
                steps.set(steps.get() + 1 + text.len());
                all.insert(text);
                (steps.get() <= MAX_STEPS && all.len() <= most).then_some(())?;
            }
            Some(all)
        };
        let product = |left: &Texts, right: &Texts| {
            gather(&mut left.iter().flat_map(|left| right.iter().map(move |right| [&left[..], right].concat())))
        };
        let mut languages: Vec<Option<Texts>> = Vec::new();
        for node in nodes {
            let of = |id: NodeId| languages.get(id)?.as_ref();
            let union = |ids: &[NodeId]| {
                gather(&mut ids.iter().map(|&id| of(id)).collect::<Option<Vec<_>>>()?.into_iter().flatten().cloned())
            };
            let empty = || Texts::from([Vec::new()]);
            let repeated = |body: &Texts, Quantifier { min, max, .. }| {
                let optional = &(body | &empty());
                (0..max).try_fold(empty(), |all, round| product(&all, if round < min { body } else { optional }))
            };
            let language = match node {
                &Node::Unit(unit) => Some(Texts::from([vec![unit]])),
                Node::Class(class) => gather(&mut alphabet(class).into_iter().map(|unit| vec![unit])),
                Node::Look { .. } | Node::Assertion(_) => Some(empty()),
                Node::Sequence(items) => items.iter().try_fold(empty(), |all, &item| product(&all, of(item)?)),
                Node::Choice(branches) => union(branches),
                &Node::IfGroup { yes, no, .. } | &Node::IfMatch { yes, no, .. } => union(&[yes, no]),
                &Node::Capture { body, .. } | &Node::Atomic(body) => union(&[body]),
                &Node::Repeat(body, quantifier) => of(body)
                    .filter(|body| quantifier.max != UNBOUNDED && !body.is_empty())
                    .and_then(|body| repeated(body, quantifier)),
                Node::Backreference(reference) if reference.folding != Folding::None => None,
                Node::Backreference(reference) => {
                    // What a balancing group captures is not its body, and is not listed.
                    let bodies = nodes.iter().filter_map(|node| match *node {
                        Node::Capture { body, push, pop } if push == Some(reference.slot) => {
                            Some(pop.is_none().then_some(body))
                        }
                        _ => None,
                    });
                    bodies.collect::<Option<Vec<_>>>().and_then(|bodies| union(&bodies))
                }
            };
            languages.push(language);
        }
        languages.swap_remove(self.pattern.root())
    }
}

/// The same on every platform, which a draw of a `usize` is not.
fn pick<T: Copy>(items: &[T], random: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[random.u64(..items.len() as u64) as usize])
}

/// Mostly few, but every count that a bounded repeat allows turns up, and its ends often.
fn repetitions(Quantifier { min, max, .. }: Quantifier, size: u32, random: &mut Rng) -> u32 {
    let most = if max == UNBOUNDED { min.saturating_add(size) } else { max };
    match random.u8(..8) {
        0 => most,
        1..4 => random.u32(min..=most),
        _ => random.u32(min..=most.min(min.saturating_add(size.min(4)))),
    }
}

/// Faults hide in repeated characters, so one that the text has already is a likely choice.
fn member(class: &Class, alphabet: &[u16], draft: &Draft, random: &mut Rng) -> Option<u16> {
    let planned = draft.units.get(draft.position).copied().filter(|&unit| class.contains(unit));
    let ascii = &alphabet[..alphabet.partition_point(|&unit| unit < 0x80)];
    let favoured = match random.u8(..4) {
        0 => pick(&draft.units, random).filter(|unit| alphabet.binary_search(unit).is_ok()),
        1 => pick(ascii, random),
        _ => None,
    };
    planned.or(favoured).or_else(|| pick(alphabet, random))
}

/// The members that the writer of a class will have had in mind, in order: `\d` is not meant to give Tamil digits.
/// They are printable ASCII and what the class lists, or failing those, all.
fn alphabet(class: &Class) -> Vec<u16> {
    let layer = &class.layers[0];
    let mut units: Vec<u16> = (0x20..0x7F).collect();
    if !layer.negated {
        units.extend(layer.ranges.iter().flat_map(|&(low, high)| low..=high));
        let is_listed = |unit: &u16| layer.shorthand_ranges.iter().any(|&(low, high)| (low..=high).contains(unit));
        units.extend([b'\t'.into(), LF].into_iter().filter(is_listed));
    } else if layer.categories == 0 && layer.all_ranges().next().is_none() {
        units.push(LF);
    }
    units.sort_unstable();
    units.dedup();
    units.retain(|&unit| class.contains(unit));
    if units.is_empty() { (0..=u16::MAX).filter(|&unit| class.contains(unit)).collect() } else { units }
}

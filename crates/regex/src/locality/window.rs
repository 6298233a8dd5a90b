//! How far from its start an attempt to match can read.
//!
//! An attempt that failed fails again unless something in that window has changed. `a\d` reads two units. `\(\w*\)`
//! has no such bound, but it cannot get past two units other than `\w`. So distances here count only the units that no
//! unbounded loop of the pattern can consume, and runs of the others are passed for free.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};

use crate::syntax::{Assertion, Backreference, Direction, Folding, Node, NodeId, Pattern, Slot};

/// Wider windows would rarely spare a search anything.
const WIDEST: i64 = 1 << 16;
/// Longer patterns are not worth a table of what each node accepts.
const MOST_NODES: usize = 1 << 12;
/// Groups that repeat each other in a longer chain than this are not followed.
const MOST_PASSES: usize = 4;

/// Distances from the start of an attempt. Those to its left are negative.
pub type Offsets = RangeInclusive<i64>;

#[derive(Debug)]
pub struct Window {
    /// How many units can be read before the start, and from the start on.
    pub behind: usize,
    pub ahead: usize,
    /// Which units are passed for free: each below 256, and then all the others as one. `None` if none is.
    runs: Option<[bool; 257]>,
    /// Each node that reads the text, and where it can do so.
    reads: Vec<(NodeId, Offsets)>,
    /// Every match starts with one fixed unit, so that a search is quick.
    pub starts_with_literal: bool,
}

impl Window {
    pub(crate) fn of(pattern: &Pattern) -> Option<Self> {
        if pattern.reads_search_start() || pattern.nodes.len() > MOST_NODES {
            return None;
        }
        let is_in_run = nodes_in_runs(pattern)?;
        let runs = run_units(pattern, &is_in_run);
        // A group may stand to the right of its backreference, so a first pass measures the groups that it can.
        let (_, groups) = lengths(pattern, &is_in_run, runs.as_ref(), &HashMap::default());
        let lengths = lengths(pattern, &is_in_run, runs.as_ref(), &groups).0.into_iter().collect::<Option<Vec<_>>>()?;
        let reads = reads(pattern, &lengths)?;
        let behind = reads.iter().map(|(_, at)| -at.start()).fold(0, i64::max) as usize;
        let ahead = reads.iter().map(|(_, at)| at.end() + 1).fold(1, i64::max) as usize;
        let mut first = pattern.root();
        while let Node::Sequence(_) | Node::Capture { .. } = pattern.nodes[first]
            && let Some(child) = pattern.nodes[first].first_child()
        {
            first = child;
        }
        let starts_with_literal =
            pattern.direction == Direction::Forward && matches!(pattern.nodes[first], Node::Unit(_));
        Some(Self { behind, ahead, runs, reads, starts_with_literal })
    }

    #[inline]
    pub fn has_runs(&self) -> bool {
        self.runs.is_some()
    }

    /// Whether the unit counts towards [`Window::behind`] and [`Window::ahead`].
    #[inline]
    pub fn counts(&self, unit: u16) -> bool {
        self.runs.as_ref().is_none_or(|runs| !runs[usize::from(unit.min(256))])
    }

    /// In a window without runs, the offsets at which it can matter that one unit has become another.
    ///
    /// `(?<=o.{60})x` cares about a new `o` 61 units before its start, but not about the sixty in between.
    pub fn offsets_that_tell(&self, pattern: &Pattern, old: u16, new: u16) -> Vec<Offsets> {
        let has_backreference = self.reads.iter().any(|&(id, _)| matches!(pattern.nodes[id], Node::Backreference(_)));
        let tells =
            |node: &Node| has_backreference || node.accepts(old).is_none_or(|was| Some(was) != node.accepts(new));
        let mut offsets: Vec<_> =
            self.reads.iter().filter(|&&(id, _)| tells(&pattern.nodes[id])).map(|(_, at)| at.clone()).collect();
        offsets.sort_unstable_by_key(|at| *at.start());
        offsets.dedup_by(|next, merged| {
            let touches = *next.start() <= merged.end() + 1;
            if touches {
                *merged = *merged.start()..=*merged.end().max(next.end());
            }
            touches
        });
        offsets
    }
}

/// For each node, whether an unbounded loop can consume what it matches, itself or through a backreference.
fn nodes_in_runs(pattern: &Pattern) -> Option<Vec<bool>> {
    let mut is_in_run = vec![false; pattern.nodes.len()];
    let mut repeated_groups = HashSet::default();
    for _ in 0..MOST_PASSES {
        let known = repeated_groups.len();
        // Going backward meets each node before those inside it.
        for (id, node) in pattern.nodes.iter().enumerate().rev() {
            let inside = match *node {
                Node::Repeat(_, quantifier) => is_in_run[id] || i64::from(quantifier.max) > WIDEST,
                Node::Capture { push: Some(slot), .. } => is_in_run[id] || repeated_groups.contains(&slot),
                Node::Look { .. } => false,
                Node::Backreference(reference) if is_in_run[id] => {
                    repeated_groups.insert(reference.slot);
                    continue;
                }
                _ => is_in_run[id],
            };
            node.children().for_each(|child| is_in_run[child] = inside);
        }
        if repeated_groups.len() == known {
            return Some(is_in_run);
        }
    }
    None
}

fn run_units(pattern: &Pattern, is_in_run: &[bool]) -> Option<[bool; 257]> {
    let mut runs = None;
    for (node, _) in pattern.nodes.iter().zip(is_in_run).filter(|(_, is_in_run)| **is_in_run) {
        match node {
            Node::Unit(unit) => runs.get_or_insert([false; 257])[usize::from(*unit).min(256)] = true,
            Node::Class(class) => {
                let runs = runs.get_or_insert([false; 257]);
                (0..).zip(runs).for_each(|(unit, is_run)| *is_run = *is_run || unit == 256 || class.contains(unit));
            }
            _ => {}
        }
    }
    runs
}

/// For each group, its last capturing node, and how long its captures can be.
type GroupLengths = HashMap<Slot, (NodeId, Option<i64>)>;

/// The least and the greatest distance that each node can advance, unless it has no bound.
fn lengths(
    pattern: &Pattern,
    is_in_run: &[bool],
    runs: Option<&[bool; 257]>,
    known: &GroupLengths,
) -> (Vec<Option<(i64, i64)>>, GroupLengths) {
    let (mut groups, has_runs) = (GroupLengths::default(), runs.is_some());
    let is_free = |node: &Node| match (node, runs) {
        (Node::Unit(unit), Some(runs)) => runs[usize::from(*unit).min(256)],
        (Node::Class(class), Some(runs)) => {
            runs[256] && (0..256).all(|unit| runs[usize::from(unit)] || !class.contains(unit))
        }
        _ => false,
    };
    for (id, node) in pattern.nodes.iter().enumerate() {
        if let Node::Capture { push: Some(slot), .. } = *node {
            groups.insert(slot, (id, Some(0)));
        }
    }
    let mut lengths: Vec<Option<(i64, i64)>> = Vec::with_capacity(pattern.nodes.len());
    for (id, node) in pattern.nodes.iter().enumerate() {
        let either = |a: Option<(i64, i64)>, b| a.zip(b).map(|(a, b): (_, (i64, i64))| (a.0.min(b.0), a.1.max(b.1)));
        let mut inner = node.children().map(|child| lengths[child]);
        let length = match *node {
            Node::Unit(_) | Node::Class(_) => Some((i64::from(!has_runs), i64::from(!is_in_run[id] && !is_free(node)))),
            Node::Assertion(_) | Node::Look { .. } => Some((0, 0)),
            // With case ignored, the copy of a run need not be a run.
            Node::Backreference(reference) if has_runs && reference.folding != Folding::None => None,
            Node::Backreference(Backreference { slot, .. }) => {
                let group = groups.get(&slot).filter(|(last, _)| *last < id).or(known.get(&slot));
                group.and_then(|&(_, longest)| Some((0, longest?)))
            }
            Node::Sequence(_) | Node::Atomic(_) => {
                inner.try_fold((0, 0), |sum, more| more.map(|more| (sum.0 + more.0, sum.1 + more.1)))
            }
            Node::Choice(_) | Node::IfGroup { .. } => inner.reduce(either).flatten(),
            Node::IfMatch { yes, no, .. } => either(lengths[yes], lengths[no]),
            Node::Repeat(body, times) => {
                lengths[body].map(|(least, most)| (least * i64::from(times.min), most * i64::from(times.max)))
            }
            Node::Capture { body, push, pop } => {
                if let Some((_, longest)) = push.and_then(|slot| groups.get_mut(&slot)) {
                    // A balancing group captures the text between two others.
                    let own = lengths[body].filter(|_| pop.is_none());
                    *longest = longest.zip(own).map(|(longest, own)| longest.max(own.1));
                }
                lengths[body]
            }
        };
        lengths.push(length.filter(|length| length.1 <= WIDEST));
    }
    (lengths, groups)
}

fn reads(pattern: &Pattern, lengths: &[(i64, i64)]) -> Option<Vec<(NodeId, Offsets)>> {
    let advanced = |at: &Offsets, direction, (least, most): (i64, i64)| match direction {
        Direction::Forward => at.start() + least..=at.end() + most,
        Direction::Backward => at.start() - most..=at.end() - least,
    };
    let mut reads = Vec::new();
    let mut unvisited = vec![(pattern.root(), 0..=0, pattern.direction)];
    while let Some((id, mut at, direction)) = unvisited.pop() {
        if at.end() - at.start() > WIDEST {
            return None;
        }
        // A step to the left reads the unit before the position.
        let back = i64::from(direction == Direction::Backward);
        let next_unit = advanced(&at, direction, (back, back));
        match pattern.nodes[id] {
            Node::Unit(_) | Node::Class(_) => reads.push((id, next_unit)),
            Node::Backreference(_) => reads.push((id, advanced(&next_unit, direction, lengths[id]))),
            Node::Assertion(Assertion::End | Assertion::LineEnd) => reads.push((id, at)),
            Node::Assertion(Assertion::EndOrFinalLf) => reads.push((id, *at.start()..=at.end() + 1)),
            Node::Assertion(_) => reads.push((id, at.start() - 1..=*at.end())),
            Node::Look { body, direction, .. } => unvisited.push((body, at, direction)),
            Node::Repeat(body, times) => {
                let earlier_rounds = lengths[body].1 * i64::from(times.max.saturating_sub(1));
                unvisited.push((body, advanced(&at, direction, (0, earlier_rounds)), direction));
            }
            Node::Sequence(ref items) => {
                for step in 0..items.len() {
                    let item = items[if direction == Direction::Forward { step } else { items.len() - 1 - step }];
                    unvisited.push((item, at.clone(), direction));
                    at = advanced(&at, direction, lengths[item]);
                }
            }
            ref other => unvisited.extend(other.children().map(|child| (child, at.clone(), direction))),
        }
    }
    Some(reads)
}

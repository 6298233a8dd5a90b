//! Loops over alternatives that each take one unit and count, as in `(?:[^()]|(\()|(?<-1>\)))*`.
//!
//! Wherever such a loop leaves nothing to backtrack to, a table can drive it. At any other unit the walk stops,
//! and the loop's ordinary instructions do one iteration.

use std::hint::select_unpredictable;

use crate::text::Unit;

use super::ir::{Block, BlockId, Note, Register, Step};
use super::optimise::single_unit;
use super::reach::Reach;
use super::scratch::{Halted, Scratch};
use super::syntax::ast::Direction;

/// All counters are lanes of one number.
type Counts = u128;
const LANES: usize = (Counts::BITS / u32::BITS) as usize;
const MOVES: usize = 16;

/// What a unit does. Index 0 applies if the tested lane is zero, and index 1 if not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Move {
    tested: Counts,
    change: [Counts; 2],
    goes_on: [bool; 2],
}

#[derive(Debug)]
pub struct Walk {
    direction: Direction,
    counters: Vec<Register>,
    /// An index into `moves` for each unit below 256, and one for all higher units. Move 0 stops.
    classes: [u8; 257],
    moves: [Move; MOVES],
}

/// An alternative that takes one of these units, provided that the lane it pops is not zero.
#[derive(Clone, Copy)]
struct Simple {
    units: Reach,
    tested: Counts,
    change: Counts,
}

impl Walk {
    /// At the units in `exits` the loop has to remember that it could stop. If `commits`, no iteration is ever retried.
    pub fn new(body: BlockId, blocks: &[Block], exits: Reach, commits: bool, wide: bool) -> Option<Self> {
        let (first, shared_notes) = blocks[body].steps.split_first()?;
        let (branches, commits) = match first {
            Step::Choice(branches) => (branches, commits),
            Step::Atomic(inner) => match &blocks[*inner].steps[..] {
                [Step::Choice(branches)] if shared_notes.is_empty() => (branches, true),
                _ => return None,
            },
            _ => return None,
        };
        let direction = blocks[body].direction;
        let mut walk = Self { direction, counters: Vec::new(), classes: [0; 257], moves: [Move::default(); MOVES] };
        let describe = |&branch: &BlockId| {
            let block = &blocks[branch];
            (block.summary.before(Reach::ALL), walk.simple(&block.steps, shared_notes, wide))
        };
        let branches: Vec<(Reach, Option<Simple>)> = branches.iter().take(MOVES).map(describe).collect::<Vec<_>>();
        if branches.len() == MOVES || branches.iter().all(|(_, simple)| simple.is_none()) {
            return None;
        }

        let mut used = 1;
        for unit in (0..=256).filter(|&unit| !exits.contains(unit)) {
            let viable = branches.iter().filter(|(reach, _)| reach.contains(unit));
            let mut viable = viable.map(|(_, simple)| simple.filter(|simple| simple.units.contains(unit)));
            let (Some(Some(first)), second) = (viable.next(), viable.next()) else { continue };
            if second.is_some() && !commits {
                continue;
            }
            let fallback = [Some(first), second.flatten()].into_iter().flatten().find(|simple| simple.tested == 0);
            let change = [fallback.map_or(0, |simple| simple.change), first.change];
            let step = Move { tested: first.tested, change, goes_on: [fallback.is_some(), true] };
            let class = walk.moves[..used].iter().position(|&known| known == step).unwrap_or(used);
            *walk.moves.get_mut(class)? = step;
            used = used.max(class + 1);
            walk.classes[usize::from(unit)] = class as u8;
        }
        (used > 1).then_some(walk)
    }

    fn simple(&mut self, steps: &[Step], shared_notes: &[Step], wide: bool) -> Option<Simple> {
        let (consumer, notes) = steps.split_at_checked(1)?;
        let mut simple = Simple { units: single_unit(consumer, wide)?.certain(), tested: 0, change: 0 };
        let mut balance = [0; LANES];
        for note in notes.iter().chain(shared_notes) {
            let (counter, change) = match *note {
                Step::Note(Note::Count(counter)) => (counter, 1i32),
                Step::Note(Note::Uncount(counter)) => (counter, -1),
                _ => return None,
            };
            if !self.counters.contains(&counter) && self.counters.len() < LANES {
                self.counters.push(counter);
            }
            let lane = self.counters.iter().position(|&known| known == counter)?;
            balance[lane] += change;
            simple.change = simple.change.wrapping_add_signed(i128::from(change) << (32 * lane));
            match (balance[lane], simple.tested) {
                (0.., _) => {}
                (-1, 0) => simple.tested = Counts::from(u32::MAX) << (32 * lane),
                _ => return None,
            }
        }
        Some(simple)
    }

    #[inline(always)]
    pub fn can_start<U: Unit>(&self, text: &[U], position: usize) -> bool {
        self.direction.neighbour(text, position).is_some_and(|unit| self.class(unit) != 0)
    }

    #[inline(always)]
    fn class<U: Unit>(&self, unit: U) -> usize {
        self.classes[usize::from(unit.code().min(256))].into()
    }

    /// Does as many iterations as the table can, and returns where they end.
    #[inline(never)]
    pub fn run<U: Unit>(&self, text: &[U], position: usize, scratch: &mut Scratch) -> Result<usize, Halted> {
        let lanes = || self.counters.iter().zip((0..).step_by(32));
        let mut counts =
            lanes().fold(0, |counts: Counts, (&counter, shift)| counts | (scratch.get(counter) as Counts) << shift);
        let takes = |unit: &&U| {
            let step = &self.moves[self.class(**unit) % MOVES];
            let is_set = counts & step.tested != 0;
            counts = counts.wrapping_add(select_unpredictable(is_set, step.change[1], step.change[0]));
            step.goes_on[usize::from(is_set)]
        };
        let taken = match self.direction {
            Direction::Forward => text[position..].iter().take_while(takes).count(),
            Direction::Backward => text[..position].iter().rev().take_while(takes).count(),
        };
        for (&counter, shift) in lanes() {
            let count = (counts >> shift) as u32 as usize;
            if count != scratch.get(counter) {
                scratch.set(counter, count)?;
            }
        }
        Ok(self.direction.advance(position, taken))
    }
}

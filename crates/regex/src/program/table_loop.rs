//! Loops over alternatives that each take one unit and count, as in `(?:[^()]|(\()|(?<-1>\)))*`.
//!
//! Wherever such a loop leaves nothing to backtrack to, a table can drive it. At any other unit the table stops,
//! and the loop's ordinary instructions do one iteration.

use crate::ir::{Block, BlockId, FirstSet, Register, Step, Update, single_unit};
use crate::syntax::Direction;
use crate::text::Unit;

/// All counters are lanes of one number.
type Counts = u64;
const LANES: usize = (Counts::BITS / u32::BITS) as usize;
const MOVES: usize = 16;

/// What a unit does. Index 0 applies if the tested lane is zero, and index 1 if not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    pub tested: u64,
    pub change: [u64; 2],
    pub goes_on: [bool; 2],
}

#[derive(Debug)]
pub struct TableLoop {
    pub direction: Direction,
    counters: Vec<Register>,
    /// An index into `moves` for each unit below 256, and one for all higher units. Move 0 stops.
    classes: [u8; 257],
    moves: [Move; MOVES],
}

/// An alternative that takes one of these units, provided that the lane it pops is not zero.
#[derive(Clone, Copy)]
struct Simple {
    units: FirstSet,
    tested: Counts,
    change: Counts,
}

/// Some steps, and those that follow them.
type Way<'a> = (&'a [Step], &'a [Step]);

/// The alternatives in a branch. There are several where the trie has made them share their unit.
fn ways<'a>(steps: &'a [Step], blocks: &'a [Block]) -> Vec<Way<'a>> {
    match steps {
        [_, Step::Alternation(endings)] => {
            endings.iter().map(|&ending| (&steps[..1], &blocks[ending].steps[..])).collect()
        }
        _ => vec![(steps, &[])],
    }
}

impl TableLoop {
    /// At the units in `exits` the loop has to remember that it could stop. If `commits`, no iteration is ever retried.
    pub fn new(body: BlockId, blocks: &[Block], exits: FirstSet, commits: bool, wide: bool) -> Option<Self> {
        let (first, shared_updates) = blocks[body].steps.split_first()?;
        let (branches, commits) = match first {
            Step::Alternation(branches) => (branches, commits),
            Step::Atomic(inner) => match &blocks[*inner].steps[..] {
                [Step::Alternation(branches)] if shared_updates.is_empty() => (branches, true),
                _ => return None,
            },
            _ => return None,
        };
        let direction = blocks[body].direction;
        let mut table = Self { direction, counters: Vec::new(), classes: [0; 257], moves: [Move::default(); MOVES] };
        let ways = branches.iter().flat_map(|&branch| {
            let first_set = blocks[branch].summary.before(FirstSet::ALL);
            ways(&blocks[branch].steps, blocks).into_iter().map(move |way| (first_set, way))
        });
        let describe = |(first_set, (head, rest)): (FirstSet, Way<'_>)| {
            (first_set, table.simple(head, [rest, shared_updates], wide))
        };
        let branches: Vec<(FirstSet, Option<Simple>)> = ways.take(MOVES).map(describe).collect();
        if branches.len() == MOVES || branches.iter().all(|(_, simple)| simple.is_none()) {
            return None;
        }

        let mut used = 1;
        for unit in (0..=256).filter(|&unit| !exits.contains(unit)) {
            let viable = branches.iter().filter(|(first_set, _)| first_set.contains(unit));
            let mut viable = viable.map(|(_, simple)| simple.filter(|simple| simple.units.contains(unit)));
            let (Some(Some(first)), second) = (viable.next(), viable.next()) else { continue };
            if second.is_some() && !commits {
                continue;
            }
            let fallback = [Some(first), second.flatten()].into_iter().flatten().find(|simple| simple.tested == 0);
            let change = [fallback.map_or(0, |simple| simple.change), first.change];
            let step = Move { tested: first.tested, change, goes_on: [fallback.is_some(), true] };
            let class = table.moves[..used].iter().position(|&known| known == step).unwrap_or(used);
            *table.moves.get_mut(class)? = step;
            used = used.max(class + 1);
            table.classes[usize::from(unit)] = class as u8;
        }
        (used > 1).then_some(table)
    }

    fn simple(&mut self, steps: &[Step], later: [&[Step]; 2], wide: bool) -> Option<Simple> {
        let (consumer, updates) = steps.split_at_checked(1)?;
        let mut simple = Simple { units: single_unit(consumer, wide)?.certain(), tested: 0, change: 0 };
        let mut balance = [0; LANES];
        for update in updates.iter().chain(later.into_iter().flatten()) {
            let (counter, change) = match *update {
                Step::Update(Update::Count(counter)) => (counter, 1i32),
                Step::Update(Update::Uncount(counter)) => (counter, -1),
                _ => return None,
            };
            if !self.counters.contains(&counter) && self.counters.len() < LANES {
                self.counters.push(counter);
            }
            let lane = self.counters.iter().position(|&known| known == counter)?;
            balance[lane] += change;
            simple.change = simple.change.wrapping_add_signed(i64::from(change) << (32 * lane));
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
        self.direction.neighbour(text, position).is_some_and(|unit| self.move_for(unit).goes_on[1])
    }

    #[inline(always)]
    pub fn move_for<U: Unit>(&self, unit: U) -> &Move {
        &self.moves[usize::from(self.classes[usize::from(unit.code().min(256))]) % MOVES]
    }

    /// The counters on which it depends how far the loop gets.
    pub fn tested_counters(&self) -> impl Iterator<Item = Register> {
        let tested = self.moves.iter().fold(0, |all, step| all | step.tested);
        self.lanes().filter(move |&(_, shift)| (tested >> shift) as u32 != 0).map(|(counter, _)| counter)
    }

    /// Each counter, and the bit at which its lane starts.
    pub fn lanes(&self) -> impl Iterator<Item = (Register, u32)> {
        self.counters.iter().copied().zip((0..).step_by(32))
    }
}

//! Flashing octopuses (Advent of Code 2021, day 11).

mod cavern;
mod check;
mod grid;
mod picture;
mod question;

use std::fmt;

pub use cavern::Cavern;
pub use check::check;
pub use grid::Grid;
pub(super) use question::{PARAMETERS, answer};

use super::error::require_within;
use super::{Error, Progress};

pub const SAMPLE: &str = include_str!("../../../../programs/octopus.in");
pub const PUBLISHED_STEPS: u64 = 100;

/// By default the search for a cycle ends after this many steps, or this many updates of a cell.
const DEFAULT_STEPS: usize = 10_000_000;
const DEFAULT_UPDATES: usize = 1_000_000_000;
/// The flashes of each step are kept, in four bytes.
const MOST_STEPS: usize = 100_000_000;

/// The state after `tail` steps recurs every `period` steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    pub tail: usize,
    pub period: usize,
}

/// The first step in which every cell flashes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstSync {
    Step(usize),
    Never,
    /// The search ended with neither such a step nor a cycle.
    Undecided,
}

pub struct Answer {
    pub steps: u64,
    /// The total over those steps.
    pub flashes: u128,
    pub first_sync: FirstSync,
    pub history: History,
}

/// All that a grid will ever do, or as much as was seen before the search ended.
pub struct History {
    /// The flashes in step 1, 2 and so on, to the end of the cycle's first round.
    pub flashes: Vec<u32>,
    pub cycle: Option<Cycle>,
}

/// Counts the flashes in `steps` steps, looking for a cycle for at most `limit` steps.
pub fn solve(grid: &Grid, steps: u64, limit: Option<usize>, progress: Progress) -> Result<Answer, Error> {
    let limit = limit.unwrap_or(DEFAULT_STEPS.min(DEFAULT_UPDATES / grid.energies.len()));
    require_within("limit", limit, 1..=MOST_STEPS)?;
    let history = History::record(grid, limit, progress);
    let flashes = history.total(steps).ok_or_else(|| {
        let problem = format!("is too low: no state repeats in {limit} steps, so {steps} cannot be counted");
        Error::out_of_reach("limit", problem)
    })?;
    let first_sync = match history.flashes.iter().position(|&count| count as usize == grid.energies.len()) {
        Some(index) => FirstSync::Step(index + 1),
        None if history.cycle.is_some() => FirstSync::Never,
        None => FirstSync::Undecided,
    };
    Ok(Answer { steps, flashes, first_sync, history })
}

impl History {
    /// Brent's method: compare each state with a snapshot that is renewed at steps 1, 2, 4, 8...
    fn record(grid: &Grid, limit: usize, progress: Progress) -> Self {
        let mut cavern = Cavern::new(grid);
        let (mut snapshot, mut snapshot_step) = (cavern.state().to_vec(), 0);
        let mut flashes = Vec::new();
        for step in 1..=limit {
            flashes.push(cavern.step());
            if cavern.state() == snapshot {
                let period = step - snapshot_step;
                let tail = tail_before(grid, period);
                flashes.truncate(tail + period);
                return Self { flashes, cycle: Some(Cycle { tail, period }) };
            }
            if step.is_power_of_two() {
                snapshot.copy_from_slice(cavern.state());
                snapshot_step = step;
            }
            if step % 16 == 0 {
                progress(step as u64, limit as u64);
            }
        }
        Self { flashes, cycle: None }
    }

    fn total(&self, steps: u64) -> Option<u128> {
        let sum = |flashes: &[u32]| flashes.iter().map(|&count| u128::from(count)).sum::<u128>();
        if steps <= self.flashes.len() as u64 {
            return Some(sum(&self.flashes[..steps as usize]));
        }
        let (tail, round) = self.flashes.split_at(self.cycle?.tail);
        let (in_cycle, period) = (steps - tail.len() as u64, round.len() as u64);
        Some(sum(tail) + u128::from(in_cycle / period) * sum(round) + sum(&round[..(in_cycle % period) as usize]))
    }

    /// The flashes in a step counted from 1, if they are known.
    fn in_step(&self, step: usize) -> Option<u32> {
        let index = match self.cycle {
            Some(Cycle { tail, period }) if step > tail => tail + (step - 1 - tail) % period,
            _ => step - 1,
        };
        self.flashes.get(index).copied()
    }
}

/// Two caverns a period apart first coincide where the cycle starts.
fn tail_before(grid: &Grid, period: usize) -> usize {
    let (mut behind, mut ahead) = (Cavern::new(grid), Cavern::new(grid));
    for _ in 0..period {
        ahead.step();
    }
    let mut tail = 0;
    while behind.state() != ahead.state() {
        behind.step();
        ahead.step();
        tail += 1;
    }
    tail
}

impl fmt::Display for FirstSync {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Step(step) => write!(f, "{step}"),
            Self::Never => f.write_str("never"),
            Self::Undecided => f.write_str("undecided"),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.flashes, self.first_sync)
    }
}

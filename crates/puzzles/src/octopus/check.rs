//! Replays the steps without a stack: the set of flashing cells is the least fixed point of the rule.

use super::{Answer, FirstSync, Grid};
use crate::{Check, Error, Progress};

const MOST_VISITS: u64 = 20_000_000_000;

pub fn check(grid: &Grid, claimed: &Answer, progress: Progress) -> Result<Check, Error> {
    let replayed = claimed.history.flashes.len();
    let tail = claimed.history.cycle.map(|cycle| cycle.tail);
    let mut replay = Replay { grid, energies: grid.energies.clone(), visits: 0 };
    let mut start_of_cycle = None;
    let mut totals = vec![0u64];
    let mut first_sync = None;
    for done in 0..replayed {
        progress(done as u64, replayed as u64);
        if tail == Some(done) {
            start_of_cycle = Some(replay.energies.clone());
        }
        let flashes = replay.step()?;
        totals.push(totals[done] + flashes as u64);
        if flashes == grid.energies.len() {
            first_sync.get_or_insert(FirstSync::Step(done + 1));
        }
    }

    let confirmed_tail = tail.filter(|_| start_of_cycle == Some(replay.energies));
    let first_sync = first_sync.unwrap_or(confirmed_tail.map_or(FirstSync::Undecided, |_| FirstSync::Never));
    // Take whole periods off the end until the number of steps is one that was replayed.
    let flashes = match (claimed.steps.saturating_sub(replayed as u64), confirmed_tail) {
        (0, _) => Some(u128::from(totals[claimed.steps as usize])),
        (excess, Some(tail)) => {
            let period = (replayed - tail) as u64;
            let rounds = excess.div_ceil(period);
            let rest = totals[(claimed.steps - rounds * period) as usize];
            Some(u128::from(rest) + u128::from(rounds) * u128::from(totals[replayed] - totals[tail]))
        }
        (_, None) => None,
    };
    Ok(Check {
        method: "fixed-point replay",
        answer: flashes.map_or("no such cycle".into(), |flashes| format!("{flashes}, {first_sync}")),
        detail: format!("Steps replayed: {replayed}."),
        agrees: flashes == Some(claimed.flashes) && first_sync == claimed.first_sync && confirmed_tail == tail,
    })
}

struct Replay<'a> {
    grid: &'a Grid,
    energies: Vec<u8>,
    visits: u64,
}

impl Replay<'_> {
    fn step(&mut self) -> Result<usize, Error> {
        let mut flashing = vec![false; self.energies.len()];
        loop {
            self.visits += flashing.len() as u64;
            if self.visits > MOST_VISITS {
                return Err(Error::Limit(format!("the check needs more than its {MOST_VISITS} visits to a cell")));
            }
            let raised = self.raised_by(&flashing);
            let next: Vec<bool> = raised.iter().map(|&energy| energy > 9).collect();
            if next == flashing {
                self.energies = raised.iter().map(|&energy| if energy > 9 { 0 } else { energy }).collect();
                return Ok(flashing.iter().filter(|&&flashes| flashes).count());
            }
            flashing = next;
        }
    }

    /// Each energy plus 1, plus its flashing neighbours. A flashing cell also raises itself, which changes nothing.
    fn raised_by(&self, flashing: &[bool]) -> Vec<u8> {
        let width = self.grid.width;
        let mut in_own_row: Vec<u8> = flashing.iter().map(|&flashes| u8::from(flashes)).collect();
        for (sums, row) in in_own_row.chunks_mut(width).zip(flashing.chunks(width)) {
            sums.iter_mut().zip(&row[1..]).for_each(|(sum, &right)| *sum += u8::from(right));
            sums[1..].iter_mut().zip(row).for_each(|(sum, &left)| *sum += u8::from(left));
        }
        let mut raised: Vec<u8> = self.energies.iter().zip(&in_own_row).map(|(energy, sum)| energy + 1 + sum).collect();
        raised.iter_mut().zip(&in_own_row[width..]).for_each(|(energy, below)| *energy += below);
        raised[width..].iter_mut().zip(&in_own_row).for_each(|(energy, above)| *energy += above);
        raised
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Cycle, solve};
    use super::*;
    use crate::UNWATCHED;

    #[test]
    fn rejects_a_wrong_total_verdict_or_cycle() {
        let grid = Grid::parse("123\n456\n789").unwrap();
        let spoilers: [fn(&mut Answer); 3] = [
            |answer| answer.flashes += 1,
            |answer| answer.first_sync = FirstSync::Step(30),
            |answer| answer.history.cycle = Some(Cycle { tail: 20, period: 8 }),
        ];
        for spoil in spoilers {
            let mut answer = solve(&grid, 100, None, UNWATCHED).unwrap();
            spoil(&mut answer);
            assert!(!check(&grid, &answer, UNWATCHED).unwrap().agrees);
        }
    }
}

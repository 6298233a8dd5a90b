//! What is remembered of long runs, so that an attempt need not read again what the one before it has read.
//!
//! `a(?=.*Q)` would otherwise scan to the end of the line from each `a`, and `\w+` from each start of an overlapping
//! search. An instruction remembers one run of the current text: the latest long one that it has measured.

use crate::syntax::Direction;
use crate::tuning::Tuning;

use super::vm::Vm;

/// Instructions share this many places, by their address.
const PLACES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct LongRun {
    /// The machine's count of texts, and the address of the instruction.
    owner: (u64, usize),
    /// Where it ends, and from how many units before that on it has been read.
    pub end: usize,
    len: usize,
    /// So many ways to stop, from the end back, are known to lead to failure.
    pub failures: usize,
}

impl LongRun {
    /// How far the end lies ahead of a position, unless it lies behind.
    #[inline(always)]
    fn distance(&self, position: usize, direction: Direction) -> Option<usize> {
        if direction == Direction::Forward { self.end.checked_sub(position) } else { position.checked_sub(self.end) }
    }
}

impl Vm {
    #[inline(always)]
    fn remembered(&mut self, address: usize) -> Option<&mut LongRun> {
        self.long_runs.get_mut(address % PLACES).filter(|run| run.owner == (self.texts, address))
    }

    /// The run that this instruction remembers, if the position lies in it.
    #[inline(always)]
    pub(super) fn long_run_at(&mut self, address: usize, position: usize, side: Direction) -> Option<&mut LongRun> {
        self.remembered(address).filter(|run| run.distance(position, side).is_some_and(|distance| distance <= run.len))
    }

    /// The length of the run from a position, and whether its end was known. `count` measures it, up to a limit.
    #[inline(always)]
    pub(super) fn measure(
        &mut self,
        address: usize,
        position: usize,
        direction: Direction,
        count: impl Fn(usize) -> usize,
    ) -> (usize, bool) {
        let known = self.remembered(address).and_then(|run| Some((run.distance(position, direction)?, run.len)));
        let unread = known.map_or(usize::MAX, |(distance, len)| distance.saturating_sub(len));
        let len = count(unread);
        self.burn_for_scan(len);
        match known {
            Some((distance, _)) if len == unread => {
                self.long_runs[address % PLACES].len += unread;
                self.taken.0 |= Tuning::LONG_RUNS;
                (distance, true)
            }
            _ => {
                if len >= self.long_run {
                    self.remember(address, direction.advance(position, len), len);
                }
                (len, false)
            }
        }
    }

    #[cold]
    fn remember(&mut self, address: usize, end: usize, len: usize) {
        self.long_runs.resize(PLACES, LongRun::default());
        self.long_runs[address % PLACES] = LongRun { owner: (self.texts, address), end, len, failures: 0 };
    }
}

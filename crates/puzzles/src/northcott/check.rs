//! Retrograde analysis of every board, which knows the rules and nothing of Nim.

use std::collections::VecDeque;

use super::board::Plank;
use super::{Board, Move, Side, list};
use crate::{Check, Error, Progress};

const MOST_BOARDS: usize = 20_000_000;
/// A bound on boards times spaces, which measures the moves to be followed.
const MOST_WORK: u64 = 2_000_000_000;

pub fn check(board: &Board, claimed: &[Move], progress: Progress) -> Result<Check, Error> {
    let space = Space::new(board).ok_or_else(|| {
        Error::Limit(format!(
            "too large for the check, which visits every board: at most {MOST_BOARDS} boards, \
             and {MOST_WORK} for boards times spaces"
        ))
    })?;
    let plies = space.plies(progress);
    let start = space.index(&board.planks);
    let is_lost = |index: usize, mover: Side| plies[state(index, mover)].is_some_and(|plies| plies % 2 == 0);

    let mut winning = Vec::new();
    for (index, plank) in board.planks.iter().enumerate() {
        for to in 0..plank.length {
            let (mut next, chosen) = (board.clone(), Move { plank: index + 1, from: plank.soldier(board.mover), to });
            if next.play(chosen).is_ok() && is_lost(space.index(&next.planks), next.mover) {
                winning.push(chosen);
            }
        }
    }
    let lost = (0..space.boards).filter(|&index| is_lost(index, Side::Left)).count();
    let length = plies[state(start, board.mover)];
    let outcome = length.map_or("The game is drawn".into(), |plies| format!("Plies in perfect play: {plies}"));
    Ok(Check {
        method: "retrograde analysis",
        answer: list(&winning),
        detail: format!("{outcome}. Left, to move, loses on {lost} of {} boards.", space.boards),
        agrees: winning == claimed && length.is_some(),
    })
}

fn state(board: usize, mover: Side) -> usize {
    2 * board + usize::from(mover == Side::Right)
}

/// Numbers the boards, in a mixed radix with one digit for each plank.
struct Space {
    digits: Vec<Digit>,
    boards: usize,
}

struct Digit {
    plank: usize,
    length: usize,
    weight: usize,
    /// The left and right soldiers' spaces for each value of the digit.
    pairs: Vec<(usize, usize)>,
}

impl Digit {
    fn value(left: usize, right: usize) -> usize {
        right * (right - 1) / 2 + left
    }
}

impl Space {
    fn new(board: &Board) -> Option<Self> {
        let (mut digits, mut boards, mut spaces) = (Vec::new(), 1usize, 0);
        // A plank of two spaces has one arrangement and no moves.
        for (plank, &Plank { length, .. }) in board.planks.iter().enumerate().filter(|(_, plank)| plank.length > 2) {
            let (length, weight) = (usize::try_from(length).ok()?, boards);
            boards = boards.checked_mul(length.checked_mul(length - 1)? / 2).filter(|&boards| boards <= MOST_BOARDS)?;
            spaces += length as u64;
            if boards as u64 * spaces > MOST_WORK {
                return None;
            }
            let pairs = (1..length).flat_map(|right| (0..right).map(move |left| (left, right))).collect();
            digits.push(Digit { plank, length, weight, pairs });
        }
        Some(Self { digits, boards })
    }

    fn index(&self, planks: &[Plank]) -> usize {
        let value = |plank: Plank| Digit::value(plank.left as usize, plank.right as usize);
        self.digits.iter().map(|digit| digit.weight * value(planks[digit.plank])).sum()
    }

    /// Visits each board that one move of `mover` leads to.
    fn for_each_move(&self, board: usize, mover: Side, mut visit: impl FnMut(usize)) {
        let mut higher_digits = board;
        for digit in &self.digits {
            let value = higher_digits % digit.pairs.len();
            higher_digits /= digit.pairs.len();
            let ((left, right), others) = (digit.pairs[value], board - value * digit.weight);
            let mut reach = |left, right| visit(others + Digit::value(left, right) * digit.weight);
            match mover {
                Side::Left => (0..left).chain(left + 1..right).for_each(|to| reach(to, right)),
                Side::Right => (left + 1..right).chain(right + 1..digit.length).for_each(|to| reach(left, to)),
            }
        }
    }

    /// How long each state lasts when the winner hurries and the loser stalls: even if the mover loses, odd if
    /// the mover wins, `None` for a draw.
    fn plies(&self, progress: Progress) -> Vec<Option<u16>> {
        let mut plies = vec![None; 2 * self.boards];
        // For an undecided state, the moves not yet known to lose. Zero once it is decided.
        let mut out_degrees = vec![0u16; plies.len()];
        let mut decided = VecDeque::new();
        for board in 0..self.boards {
            for mover in [Side::Left, Side::Right] {
                let mut moves = 0;
                self.for_each_move(board, mover, |_| moves += 1);
                out_degrees[state(board, mover)] = moves;
                if moves == 0 {
                    decided.push_back((board, mover, 0u16));
                }
            }
        }
        let mut done = 0;
        while let Some((board, mover, length)) = decided.pop_front() {
            plies[state(board, mover)] = Some(length);
            // Every move can be taken back by a move, so the boards before this one are those after it.
            let previous_mover = mover.opponent();
            self.for_each_move(board, previous_mover, |previous| {
                let open_moves = &mut out_degrees[state(previous, previous_mover)];
                if *open_moves > 0 {
                    *open_moves = if length % 2 == 0 { 0 } else { *open_moves - 1 };
                    if *open_moves == 0 {
                        decided.push_back((previous, previous_mover, length + 1));
                    }
                }
            });
            done += 1;
            if done % 65536 == 0 {
                progress(done, plies.len() as u64);
            }
        }
        plies
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UNWATCHED;

    #[test]
    fn rejects_a_missing_move() {
        let board = Board::new(&[4, 4, 4], None, Side::Left).unwrap();
        assert!(!check(&board, &super::super::solve(&board)[1..], UNWATCHED).unwrap().agrees);
    }
}

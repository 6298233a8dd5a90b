//! A game against the perfect strategy. The user is Left.

use super::{Board, IllegalMove, Move, Side, best_move, nim_sum};
use crate::Error;

/// Longer planks could not be drawn on a screen.
const LONGEST_PLANK: u64 = 100;

#[derive(Clone)]
pub struct Game {
    board: Board,
}

impl Game {
    pub fn new(board: Board) -> Result<Self, Error> {
        if board.planks.iter().any(|plank| plank.length > LONGEST_PLANK) {
            return Err(Error::parameter("planks", format!("a plank in a game has at most {LONGEST_PLANK} spaces")));
        }
        Ok(Self { board })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.board.play(chosen)
    }

    /// Moves the soldier on a plank, counted from 1, from wherever it stands.
    pub fn slide(&mut self, plank: usize, to: u64) -> Result<(), IllegalMove> {
        let chosen = self.board.planks.get(plank.wrapping_sub(1)).ok_or(IllegalMove::NoSuchPlank(plank))?;
        self.play(Move { plank, from: chosen.soldier(self.board.mover), to })
    }

    /// Plays for Right, if it is Right's turn and the game is not over.
    pub fn reply(&mut self) -> Option<Move> {
        let best = best_move(&self.board).filter(|_| self.board.mover == Side::Right)?;
        self.board.play(best).expect("the strategy's moves are legal");
        Some(best)
    }

    /// A move that wins, if there is one.
    pub fn hint(&self) -> Option<Move> {
        best_move(&self.board).filter(|_| nim_sum(&self.board) != 0)
    }

    /// The result, once the mover cannot move.
    pub fn ending(&self) -> Option<&'static str> {
        best_move(&self.board).is_none().then_some(match self.board.mover {
            Side::Left => "You cannot move: I win.",
            Side::Right => "I cannot move: you win!",
        })
    }
}

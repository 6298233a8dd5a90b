//! Northcott's game: Nim in disguise, the heaps being the gaps between the soldiers.

mod board;
mod check;
mod game;
mod question;

pub use board::{Board, IllegalMove, Move, Plank, Side, parse_pair};
pub use check::check;
pub use game::Game;
pub(super) use question::answer;
pub use question::{PARAMETERS, board};

pub const PUBLISHED_POSITION: &str = "0:4,0:6,0:10,0:12";

pub fn nim_sum(board: &Board) -> u64 {
    board.planks.iter().fold(0, |sum, plank| sum ^ plank.gap())
}

/// Every winning move, by plank. There is none exactly when the mover loses.
pub fn solve(board: &Board) -> Vec<Move> {
    match nim_sum(board) {
        0 => Vec::new(),
        sum => (0..board.planks.len()).filter_map(|i| move_leaving(board, i, board.planks[i].gap() ^ sum)).collect(),
    }
}

/// The perfect player's choice, or `None` if the game is over.
///
/// A winner only advances, because one who retreats can keep the nim-sum at zero for ever without winning.
/// A loser moves by one space, to leave the opponent as many chances to slip as possible.
pub fn best_move(board: &Board) -> Option<Move> {
    let advances = |chosen: &Move| (chosen.to > chosen.from) == (board.mover == Side::Left);
    let gap = |index: usize| board.planks[index].gap();
    let planks = 0..board.planks.len();
    let stall = || {
        let widest = planks.clone().max_by_key(|&index| gap(index))?;
        match gap(widest) {
            0 => planks.clone().find_map(|index| move_leaving(board, index, 1)),
            wide => move_leaving(board, widest, wide - 1),
        }
    };
    solve(board).into_iter().find(advances).or_else(stall)
}

fn move_leaving(board: &Board, index: usize, gap: u64) -> Option<Move> {
    let plank = board.planks[index];
    Some(Move { plank: index + 1, from: plank.soldier(board.mover), to: plank.space_leaving(gap, board.mover)? })
}

/// The moves in one line, or "none".
pub fn list(moves: &[Move]) -> String {
    if moves.is_empty() { "none".into() } else { moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn legal_moves(board: &Board) -> Vec<Move> {
        let on_plank =
            |index: usize| (0..board.planks[index].length).filter_map(move |gap| move_leaving(board, index, gap));
        (0..board.planks.len()).flat_map(on_plank).filter(|chosen| chosen.from != chosen.to).collect()
    }

    /// Follows every line of play from a won position, and returns the most moves that the winner needs.
    fn longest_win(board: &Board) -> u64 {
        let mut after = board.clone();
        after.play(best_move(board).expect("a winner can move")).unwrap();
        let replies = legal_moves(&after).into_iter().map(|reply| {
            let mut next = after.clone();
            next.play(reply).unwrap();
            longest_win(&next)
        });
        1 + replies.max().unwrap_or(0)
    }

    #[test]
    fn the_perfect_player_beats_every_defence_in_bounded_time() {
        for (lengths, mover) in [([3, 4, 6], Side::Left), ([4, 5, 5], Side::Right), ([2, 3, 7], Side::Left)] {
            let board = Board::new(&lengths, None, mover).unwrap();
            assert!(longest_win(&board) <= lengths.iter().map(|length| length - 2).sum());
        }
    }
}

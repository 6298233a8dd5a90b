use serde_json::{Value, json};

use super::report::Report;
use crate::cli::puzzles::{failure::Failure, progress::watch, values::BoardFlags};
use retina::puzzles::northcott::{self, Side};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    board: BoardFlags,
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let board = flags.board.board()?;
    let moves = northcott::solve(&board);
    let check = check.then(|| watch("checking", |progress| northcott::check(&board, &moves, progress))).transpose()?;

    let gaps: Vec<_> = board.planks.iter().map(|plank| plank.gap().to_string()).collect();
    let mover = if board.mover == Side::Left { "Left" } else { "Right" };
    let outcome = if moves.is_empty() { "loses".into() } else { format!("wins by {}", northcott::list(&moves)) };
    let objects = moves.iter().map(|chosen| json!({"plank": chosen.plank, "from": chosen.from, "to": chosen.to}));
    Ok(Report::new(check)
        .line(format!("The gaps {} have the nim-sum {}.", gaps.join(", "), northcott::nim_sum(&board)))
        .line(format!("{mover}, to move, {outcome}."))
        .field("mover_wins", !moves.is_empty())
        .field("winning_moves", objects.collect::<Value>()))
}

//! The parameters, and the answer in words.

use serde_json::json;

use super::{Board, Move, Side, check, list, nim_sum, parse_pair, solve};
use crate::value::Value;
use crate::{Check, Error, Kind, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<Vec<u64>>("planks", "N,...", "How many spaces each plank has").default("5,7,11,13"),
    Parameter::new::<Vec<(u64, u64)>>(
        "position",
        "LEFT:RIGHT,...",
        "The left and right soldiers' spaces on each plank, counted from 0 [default: the ends]",
    ),
    Parameter::new::<Side>("mover", "SIDE", "The side whose turn it is").default("left"),
];

impl Value for (u64, u64) {
    fn parse(text: &str) -> Result<Self, String> {
        parse_pair(text)
    }
}

impl Value for Side {
    const KIND: Kind = Kind::Choice(&["left", "right"]);

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "left" => Ok(Self::Left),
            "right" => Ok(Self::Right),
            _ => Err("expected left or right".into()),
        }
    }
}

pub fn board(values: &Values) -> Result<Board, Error> {
    let (lengths, position): (Vec<_>, Option<Vec<_>>) = (values.get("planks")?, values.optional("position")?);
    Board::new(&lengths, position.as_deref(), values.get("mover")?)
}

struct Analysed {
    board: Board,
    moves: Vec<Move>,
}

pub fn answer(board: Board) -> Box<dyn Solved> {
    Box::new(Analysed { moves: solve(&board), board })
}

impl Solved for Analysed {
    fn report(&self, _: &str) -> Report {
        let Self { board, moves } = self;
        let gaps: Vec<_> = board.planks.iter().map(|plank| plank.gap().to_string()).collect();
        let mover = if board.mover == Side::Left { "Left" } else { "Right" };
        let outcome = if moves.is_empty() { "loses".into() } else { format!("wins by {}", list(moves)) };
        Report::default()
            .line(format!("The gaps {} have the nim-sum {}.", gaps.join(", "), nim_sum(board)))
            .line(format!("{mover}, to move, {outcome}."))
            .field("mover_wins", !moves.is_empty())
            .field("winning_moves", json!(moves))
    }

    fn question(&self) -> String {
        "winning moves".into()
    }

    fn summary(&self) -> String {
        list(&self.moves)
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        check(&self.board, &self.moves, progress)
    }

    fn program_input(&self) -> Option<String> {
        let pairs: Vec<_> = self.board.planks.iter().map(|plank| format!("{}:{}", plank.left, plank.right)).collect();
        (self.board.mover == Side::Left).then(|| pairs.join(","))
    }

    fn parts(&self) -> Vec<String> {
        vec![self.summary()]
    }
}

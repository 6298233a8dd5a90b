//! The parameters, and the answer in words.

use serde_json::json;

use super::{Board, Move, Side, best_move, check, list, nim_sum, parse_pair, solve};
use crate::value::Value;
use crate::{Check, Error, Kind, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<Vec<u64>>("planks", "N,...", "How many spaces each plank has").label("Plank lengths").default("5,7,11,13"),
    Parameter::new::<Vec<(u64, u64)>>(
        "position",
        "LEFT:RIGHT,...",
        "The left and right soldiers' spaces on each plank, counted from 0, such as 1:3,2:6,4:7,5:12 [default: the ends]",
    ).label("Starting position"),
    Parameter::new::<Side>("mover", "SIDE", "The side whose turn it is").label("First to move").default("left"),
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
        let outcome = if moves.is_empty() { "loses".into() } else { format!("wins by {}", list(moves)) };
        Report::default()
            .line(format!("The gaps {} have the nim-sum {}.", gaps.join(", "), nim_sum(board)))
            .line(format!("{}, to move, {outcome}.", board.mover))
            .field("mover_wins", !moves.is_empty())
            .field("winning_moves", json!(moves))
    }

    fn in_words(&self) -> Vec<String> {
        let Self { board, moves } = self;
        let gaps: Vec<_> = board.planks.iter().map(|plank| plank.gap().to_string()).collect();
        let sum =
            format!("The gaps between the soldiers are {}, and their nim-sum is {}.", gaps.join(", "), nim_sum(board));
        let mover = board.mover;
        if best_move(board).is_none() {
            vec![format!("{mover} cannot move, and has lost."), sum]
        } else if moves.is_empty() {
            let outlook = format!("{sum} Every move makes it something else, and the other side brings it back to 0.");
            vec![format!("{mover} is to move, and loses against perfect play."), outlook]
        } else {
            let slides = moves.iter().map(|Move { plank, from, to }| format!("on plank {plank}, from {from} to {to}"));
            let slides = slides.collect::<Vec<_>>().join("; or ");
            vec![format!("{mover} is to move, and can win."), format!("{sum} To win, make it 0: slide {slides}.")]
        }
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

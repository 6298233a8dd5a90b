//! Northcott's game, and the octopuses step by step. The page holds the state of both.

use retina::puzzles::northcott::{self, Board};
use retina::puzzles::octopus::{self, Grid};
use retina::puzzles::{Puzzle, Values};
use retina_protocol::puzzles::{Cavern, Flash, Game, Move, Plank, Play, Slide, Typed};

use crate::form;

/// The page makes an element for each cell and each space.
const MOST_CELLS: usize = 2500;
const MOST_PLANKS: usize = 50;

/// Plays a game from its start, with Right's reply to each of the user's moves.
pub fn play(Play { start, slides }: Play) -> Result<Game, String> {
    let board = Values::new(northcott::PARAMETERS, start).and_then(|values| northcott::board(&values));
    let board = board.map_err(|_| "see the message under the question's field")?;
    if board.planks.len() > MOST_PLANKS {
        return Err(format!("a game here has at most {MOST_PLANKS} planks"));
    }
    let mut game = northcott::Game::new(board).map_err(|error| form::fault(Puzzle::Northcott, error).message)?;
    let mut reply = game.reply();
    for Slide { plank, to } in slides {
        game.slide(plank, to).map_err(|illegal| illegal.to_string())?;
        reply = game.reply();
    }
    let planks = game.board().planks.iter();
    let as_move = |northcott::Move { plank, from, to }| Move { plank, from, to };
    Ok(Game {
        planks: planks.map(|&northcott::Plank { length, left, right }| Plank { length, left, right }).collect(),
        position: as_values(game.board()),
        reply: reply.map(as_move),
        hint: game.hint().map(as_move),
        ending: game.ending(),
    })
}

fn as_values(board: &Board) -> Typed {
    let list = |item: fn(&northcott::Plank) -> String| board.planks.iter().map(item).collect::<Vec<_>>().join(",");
    Typed::from([
        ("planks".into(), list(|plank| plank.length.to_string())),
        ("position".into(), list(|plank| format!("{}:{}", plank.left, plank.right))),
        ("mover".into(), board.mover.to_string().to_lowercase()),
    ])
}

/// The grid after so many steps.
pub fn flash(Flash { input, step }: &Flash) -> Result<Cavern, String> {
    let grid = Grid::parse(input).map_err(|_| "see the message under the input")?;
    if grid.energies.len() > MOST_CELLS {
        return Err(format!("one of more than {MOST_CELLS} cells is solved, but not drawn"));
    }
    let mut cavern = octopus::Cavern::new(&grid);
    let (mut flashes, mut total_flashes) = (0, 0);
    for _ in 0..*step {
        flashes = cavern.step();
        total_flashes += u64::from(flashes);
    }
    Ok(Cavern { width: grid.width, energies: cavern.energies().collect(), flashes, total_flashes })
}

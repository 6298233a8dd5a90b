//! Northcott's game, and the octopuses step by step. The page holds the state of both.

use retina::puzzles::Values;
use retina::puzzles::northcott::{self, Game};
use retina::puzzles::octopus::{Cavern, Grid};
use retina_playground::Reply;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Typed;

/// The page makes an element for each cell and each space.
const MOST_CELLS: usize = 2500;
const MOST_PLANKS: usize = 50;

#[derive(Deserialize)]
pub struct Slide {
    plank: usize,
    to: u64,
}

/// Plays the user's move, if there is one, and then Right's, if it is Right's turn.
pub fn play(values: Typed, slide: Option<Slide>) -> Reply {
    let board = Values::new(northcott::PARAMETERS, values).and_then(|values| northcott::board(&values));
    let mut game = board.and_then(Game::new).map_err(|error| error.to_string())?;
    if game.board().planks.len() > MOST_PLANKS {
        return Err(format!("a game here has at most {MOST_PLANKS} planks"));
    }
    if let Some(Slide { plank, to }) = slide {
        game.slide(plank, to).map_err(|illegal| illegal.to_string())?;
    }
    let reply = game.reply();
    Ok(json!({ "planks": game.board().planks, "reply": reply, "hint": game.hint(), "ending": game.ending() }))
}

/// The grid after this many steps.
pub fn flash(input: &str, step: u32) -> Reply {
    let grid = Grid::parse(input).map_err(|error| error.to_string())?;
    if grid.energies.len() > MOST_CELLS {
        return Err(format!("a grid of more than {MOST_CELLS} cells is solved, but not shown"));
    }
    let mut cavern = Cavern::new(&grid);
    let (mut flashes, mut total) = (0, 0);
    for _ in 0..step {
        flashes = cavern.step();
        total += u64::from(flashes);
    }
    let energies: Value = cavern.energies().collect();
    Ok(json!({ "width": grid.width, "energies": energies, "flashes": flashes, "totalFlashes": total }))
}

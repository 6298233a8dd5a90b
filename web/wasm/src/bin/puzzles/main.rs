//! The module of the puzzle pages. `src/puzzles/protocol.ts` has the shape of each request and reply.

#![no_main]

mod solve;
mod toys;

use std::collections::BTreeMap;

use retina::puzzles::Puzzle;
use retina_playground::{Reply, serve};
use serde::Deserialize;
use serde_json::json;

/// Parameters by name, as typed.
type Typed = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Form { puzzle: String },
    Solve(solve::Question),
    Play { values: Typed, slide: Option<toys::Slide> },
    Flash { input: String, step: u32 },
}

#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn call() {
    serve(answer);
}

fn answer(request: Request) -> Reply {
    match request {
        Request::Form { puzzle } => {
            let puzzle: Puzzle = puzzle.parse()?;
            Ok(json!({ "parameters": puzzle.parameters(), "sample": puzzle.sample() }))
        }
        Request::Solve(question) => solve::solve(&question),
        Request::Play { values, slide } => toys::play(values, slide),
        Request::Flash { input, step } => toys::flash(&input, step),
    }
}

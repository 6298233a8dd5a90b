//! The module of the puzzle pages. `protocol/src/puzzles.rs` has the shape of each request and reply.

#![no_main]

mod form;
mod solve;
mod toys;

use retina_playground::{dispatch, respond};
use retina_protocol::puzzles::Request;

#[expect(unsafe_code, reason = "an export has to keep its name")]
#[unsafe(no_mangle)]
extern "C" fn call() {
    dispatch(|request| match request {
        Request::Form(call) => respond(call, |puzzle, _| Ok(form::of(puzzle.parse()?))),
        Request::Solve(call) => respond(call, |question, notify| solve::solve(&question, notify)),
        Request::Play(call) => respond(call, |play, _| toys::play(play)),
        Request::Flash(call) => respond(call, |flash, _| toys::flash(&flash)),
    });
}

//! The operations of puzzles.wasm.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Call;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Takes the puzzle's name.
    Form(Call<String, Form>),
    /// The reply says what is wrong with the question, if anything.
    Solve(Call<Question, Option<Fault>, Finding>),
    Play(Call<Play, Game>),
    Flash(Call<Flash, Cavern>),
}

/// Parameters by name, as typed.
pub type Typed = BTreeMap<String, String>;

#[derive(Serialize, TS)]
pub struct Form {
    pub parameters: Vec<Parameter>,
    /// The published input, for a puzzle that reads one.
    pub sample: Option<&'static str>,
}

#[derive(Serialize, TS)]
pub struct Parameter {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub default: Option<&'static str>,
    pub entry: Entry,
    pub excludes: Vec<&'static str>,
    pub requires: Option<&'static str>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Entry {
    Text,
    Switch,
    Choice(Vec<&'static str>),
}

#[derive(Deserialize, TS)]
pub struct Question {
    pub puzzle: String,
    pub values: Typed,
    pub input: String,
    pub check: bool,
    /// The room for a figure, in pixels.
    pub width: u32,
}

#[derive(Serialize, TS)]
pub struct Fault {
    /// A parameter's name, or `input`.
    pub field: Option<&'static str>,
    pub message: String,
}

/// The parts of an answer, in the order in which they come.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Finding {
    /// From 0 to 1.
    Progress(f64),
    /// The answer in a sentence, and then paragraphs.
    Words(Vec<String>),
    Figures(Vec<Figure>),
    Comparison(Comparison),
    /// One that is beyond its limit neither agrees nor disagrees.
    Check {
        text: String,
        agrees: Option<bool>,
    },
}

#[derive(Serialize, TS)]
pub struct Figure {
    pub title: String,
    pub caption: String,
    pub svg: String,
    /// As `retina solve --svg` draws it.
    pub file: String,
}

#[derive(Serialize, TS)]
pub struct Comparison {
    pub native: String,
    pub solutions: Vec<Solution>,
    /// What the solutions were run on.
    pub input: String,
}

#[derive(Serialize, TS)]
pub struct Solution {
    pub name: String,
    pub answer: String,
    pub verdict: &'static str,
    pub reason: Option<String>,
    /// A published program's known flaw is neither.
    pub agrees: Option<bool>,
}

/// A game of Northcott's: where it began, and the user's moves.
#[derive(Deserialize, TS)]
pub struct Play {
    pub start: Typed,
    pub slides: Vec<Slide>,
}

#[derive(Deserialize, TS)]
pub struct Slide {
    pub plank: usize,
    pub to: u64,
}

/// A game in which the user is to move, or which is over.
#[derive(Serialize, TS)]
pub struct Game {
    pub planks: Vec<Plank>,
    /// The same board, as the values of a question.
    pub position: Typed,
    pub reply: Option<Move>,
    pub hint: Option<Move>,
    pub ending: Option<&'static str>,
}

#[derive(Serialize, TS)]
pub struct Plank {
    pub length: u64,
    pub left: u64,
    pub right: u64,
}

#[derive(Serialize, TS)]
pub struct Move {
    pub plank: usize,
    pub from: u64,
    pub to: u64,
}

#[derive(Deserialize, TS)]
pub struct Flash {
    pub input: String,
    pub step: u32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Cavern {
    pub width: usize,
    pub energies: Vec<u8>,
    pub flashes: u32,
    pub total_flashes: u64,
}

//! The operation of golf.wasm.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Call;
use crate::editor::Dialect;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Each notice has all the steps so far. A later one may take some back.
    Golf(Call<Task, Outcome, Vec<Step>>),
}

#[derive(Deserialize, TS)]
pub struct Task {
    pub program: String,
    pub dialect: Dialect,
    pub extensions: bool,
    /// A case file.
    pub cases: String,
    /// What every input looks like, or nothing for the regex of the case file.
    pub generate: String,
    pub seconds: u32,
    pub seed: u32,
}

#[derive(Serialize, TS)]
pub struct Step {
    /// What the editor is to hold after the step.
    pub program: String,
    pub bytes: usize,
    pub saved: usize,
    pub reason: String,
    #[ts(type = r#""always" | "generated" | "cases""#)]
    pub trust: &'static str,
    /// The lines that it changes, with their blanks made visible.
    pub old: Vec<String>,
    pub new: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Outcome {
    pub steps: Vec<Step>,
    pub summary: String,
    pub remarks: Vec<Remark>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Remark {
    pub text: String,
    pub is_warning: bool,
}

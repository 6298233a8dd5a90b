//! The operations of editor.wasm. Places count UTF-16 units, in Retina as in JavaScript.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Attachment, Call};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Analyse(Call<Parts, Analysis>),
    Describe(Call<Cursor, Option<Description>>),
    /// What the program prints comes on the way.
    Run(Call<Run, Ending>),
    /// The notices give the count so far.
    CountSteps(Call<Run, StepCount, usize>),
    /// The reply, which may take much longer than the steps, has the first step after each one's round.
    Steps(Call<StepRange, Vec<Option<usize>>, Step>),
    Cases(Call<CaseQuery, CaseFile>),
    /// The verdicts come in the order of the cases.
    Test(Call<Trial, (), Verdict>),
    Share(Call<Sharing, String>),
    OpenLink(Call<String, Submission>),
    OpenProgram(Call<Attachment, Submission>),
    OpenInput(Call<Attachment, String>),
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
pub enum Dialect {
    #[serde(rename = "1.2")]
    V1_2,
    #[serde(rename = "0.8.2")]
    V0_8_2,
}

/// The source, as the page holds it.
#[derive(Deserialize, TS)]
pub struct Parts {
    pub header: String,
    pub program: String,
    pub footer: String,
    pub dialect: Dialect,
    pub extensions: bool,
}

#[derive(Deserialize, TS)]
pub struct Cursor {
    pub source: Parts,
    pub offset: usize,
}

/// Its places are in the whole source, of which the header, the program and the footer are parts.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    /// An empty header or footer has none.
    pub places: Vec<Place>,
    pub tokens: Vec<Token>,
    pub lines: Vec<LineRole>,
    pub findings: Vec<Finding>,
    pub bytes: usize,
    pub notes: Vec<String>,
    /// What a `#!` line says, which goes before what the page has chosen.
    pub script_dialect: Option<Dialect>,
    pub script_has_extensions: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Header,
    Program,
    Footer,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub part: Part,
    pub start: usize,
    pub first_line: usize,
}

#[derive(Serialize, TS)]
pub struct Token {
    pub range: Range<usize>,
    pub kind: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LineRole {
    pub role: String,
    pub stage: Option<usize>,
    pub stage_type: Option<&'static str>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub range: Range<usize>,
    pub line: usize,
    pub is_error: bool,
    pub message: String,
    /// What the program does as it stands, and how to put it right.
    pub notes: Vec<String>,
    pub fix: Option<Fix>,
}

#[derive(Serialize, TS)]
pub struct Fix {
    pub title: String,
    pub range: Range<usize>,
    pub replacement: String,
}

#[derive(Serialize, TS)]
pub struct Description {
    pub range: Range<usize>,
    pub title: String,
    pub details: Vec<String>,
}

#[derive(Deserialize, TS)]
pub struct Run {
    pub source: Parts,
    pub input: String,
    /// In seconds.
    pub timeout: f64,
    /// In MiB.
    pub memory: usize,
    pub seed: String,
}

#[derive(Serialize, TS)]
pub struct Ending {
    pub milliseconds: f64,
    pub error: Option<String>,
}

#[derive(Serialize, TS)]
pub struct StepCount {
    pub count: usize,
    pub error: Option<String>,
}

#[derive(Deserialize, TS)]
pub struct StepRange {
    pub run: Run,
    /// Steps count from 0 here.
    pub range: Range<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub stage: Stage,
    pub source: String,
    /// The innermost few of the stages around it, from the outside in.
    pub around: Vec<Stage>,
    /// Its line in the user's source, or that of the eval that made it.
    pub written_line: Option<usize>,
    /// The first steps of this round and the one before, of the innermost loop around it.
    pub round_start: Option<usize>,
    pub previous_round_start: Option<usize>,
    /// The program that it made, or else the generated one that it is in.
    pub generated: Option<Excerpt>,
    pub outcome: Outcome,
    pub loop_end: Option<LoopEnd>,
    pub before: Excerpt,
    pub after: Option<Excerpt>,
    pub is_changed: bool,
    /// The places in the text after that the stage wrote, if it works in place. An empty one is a deletion.
    pub changes: Option<Vec<Range<usize>>>,
    pub matches: Option<Matches>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    pub stage_type: &'static str,
    pub line: usize,
    pub is_generated: bool,
    /// For a loop, the round that it is in.
    pub round: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Ran,
    Failed,
    Generated,
}

#[derive(Serialize, TS)]
pub struct LoopEnd {
    pub rounds: u64,
    pub reason: &'static str,
}

/// A part of a text that may be long.
#[derive(Serialize, TS)]
pub struct Excerpt {
    pub text: String,
    pub offset: usize,
    /// Of the whole text.
    pub length: usize,
}

#[derive(Serialize, TS)]
pub struct Matches {
    pub count: usize,
    pub listed: Vec<Match>,
    /// Unless it is the text before.
    pub searched: Option<Excerpt>,
}

#[derive(Serialize, TS)]
pub struct Match {
    pub range: Range<usize>,
    pub groups: Vec<Group>,
}

#[derive(Serialize, TS)]
pub struct Group {
    pub number: u32,
    pub name: String,
    pub captures: Vec<Range<usize>>,
}

/// Asks for the cases of a file, perhaps after an edit.
#[derive(Deserialize, TS)]
pub struct CaseQuery {
    pub text: String,
    pub edit: Option<CaseEdit>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CaseEdit {
    Add { input: String, output: String },
    Input { index: usize, text: String },
    Output { index: usize, text: String },
    Remove { index: usize },
}

#[derive(Serialize, TS)]
pub struct CaseFile {
    pub text: String,
    pub cases: Vec<Case>,
}

#[derive(Serialize, TS)]
pub struct Case {
    pub label: String,
    /// Where it begins in the file.
    pub line: usize,
    pub input: String,
    pub output: Option<String>,
    /// Stands in for `output`.
    pub truthy: Option<bool>,
}

#[derive(Deserialize, TS)]
pub struct Trial {
    pub run: Run,
    pub cases: String,
}

#[derive(Serialize, TS)]
pub struct Verdict {
    pub passed: bool,
    /// Why it failed, unless the difference says.
    pub problem: Option<String>,
    pub difference: Vec<DiffLine>,
}

#[derive(Serialize, TS)]
pub struct DiffLine {
    pub side: Side,
    pub text: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Both,
    Expected,
    Printed,
}

#[derive(Deserialize, TS)]
pub struct Sharing {
    pub source: Parts,
    pub input: String,
    pub format: ShareFormat,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ShareFormat {
    Post,
    ExplainedPost,
    Tio,
    Ato,
}

/// What another site or a file holds.
#[derive(Serialize, TS)]
pub struct Submission {
    pub dialect: Dialect,
    pub header: String,
    pub program: String,
    pub footer: String,
    pub input: String,
}

//! What every puzzle's answer offers: its wording, a check and figures.

use std::fmt::{self, Display};

use super::{Error, Figure, Progress};

pub trait Solved {
    /// `prefix` goes before the name of a parameter: `--` where parameters are flags.
    fn report(&self, prefix: &str) -> Report;

    /// The answer for a reader who has only the puzzle's statement: a sentence, and then paragraphs that bear it out.
    fn in_words(&self) -> Vec<String>;

    /// A few words that tell this question from the puzzle's others.
    fn question(&self) -> String;

    /// The answer in a few words, in the form that its check gives too.
    fn summary(&self) -> String;

    /// Solves it again by an independent method.
    fn check(&self, progress: Progress) -> Result<Check, Error>;

    fn figures(&self) -> Result<Vec<Figure>, Error> {
        self.figures_at(Figure::FULL_WIDTH)
    }

    /// Pictures that are this many pixels wide, which must be at least 200. Their text is of one size at any width.
    fn figures_at(&self, _width: u32) -> Result<Vec<Figure>, Error> {
        Ok(Vec::new())
    }

    /// The input that puts this question to the puzzle's Retina solutions, if they can answer it.
    fn program_input(&self) -> Option<String> {
        None
    }

    /// What a Retina solution should print for each part of the puzzle.
    fn parts(&self) -> Vec<String> {
        Vec::new()
    }
}

/// An answer in words and as JSON.
#[derive(Default)]
pub struct Report {
    pub lines: Vec<String>,
    /// What is suspect about the input. It reads on from the input's name.
    pub warning: Option<&'static str>,
    /// Written out here, because a count may be too large for a `serde_json::Value`.
    fields: Vec<String>,
}

impl Report {
    pub(super) fn line(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    /// `value` must display as JSON, as integers, booleans and `json!` values do.
    pub(super) fn field(mut self, key: &str, value: impl Display) -> Self {
        self.fields.push(format!("\"{key}\":{value}"));
        self
    }

    pub(super) fn warning(self, warning: Option<&'static str>) -> Self {
        Self { warning, ..self }
    }

    pub fn json(&self) -> String {
        format!("{{{}}}", self.fields.join(","))
    }
}

/// What a puzzle's second method makes of the solver's answer. It displays as what follows "The check".
#[derive(Debug)]
pub struct Check {
    pub method: &'static str,
    /// The second method's own answer, in the short form in which the solver's is displayed.
    pub answer: String,
    /// What else it found, or how far it reached.
    pub detail: String,
    pub agrees: bool,
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { method, answer, detail, agrees } = self;
        write!(f, "by {method} {}: {answer}. {detail}", if *agrees { "agrees" } else { "disagrees" })
    }
}

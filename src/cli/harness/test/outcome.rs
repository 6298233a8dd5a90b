//! One program's run on one case, as text or as JSON.

use std::path::Path;
use std::time::{Duration, Instant};

use retina::harness::{self, Case};
use serde_json::{Value, json};

use crate::cli::harness::capture::capture;
use crate::cli::harness::output::{self, BAD, GOOD};
use crate::cli::message::printable;
use crate::cli::run::Loaded;
use crate::cli::source::name_of;

pub struct Outcome<'a> {
    pub case: &'a Case,
    label: String,
    pub output: String,
    failure: Option<String>,
    time: Duration,
    /// Whether the output is to replace the case's own.
    pub is_update: bool,
    /// Only a case that does not pass is tried so.
    pub passes_without_final_newline: bool,
}

impl<'a> Outcome<'a> {
    pub fn not_run(case: &'a Case, index: usize) -> Self {
        let (label, failure) = (case.label(index), Some("the program cannot be loaded".into()));
        let (output, time, is_update, passes_without_final_newline) = Default::default();
        Self { case, label, output, failure, time, is_update, passes_without_final_newline }
    }

    pub fn run(&mut self, program: &Loaded, timeout: Duration, seed: u64) {
        let started = Instant::now();
        let run = capture(program, &self.case.input, timeout, seed);
        self.time = started.elapsed();
        (self.output, self.failure) = (run.output, run.failure.map(|failure| failure.to_string()));
    }

    pub fn could_update(&self) -> bool {
        let fits = self.case.truthy.is_none() || harness::truthiness(&self.output).is_some();
        self.failure.is_none() && !self.passed() && fits
    }

    pub fn passed(&self) -> bool {
        self.failure.is_none() && (self.is_update || self.case.accepts(&self.output))
    }

    /// Why it has no output to compare, or none to compare it with.
    fn error(&self) -> Option<String> {
        self.failure.clone().or_else(|| self.case.objection(&self.output).filter(|_| !self.is_update).map(Into::into))
    }

    /// Nothing is said of a case that passes as it stands.
    pub fn text(&self, program: &str, file: &Path) -> Option<String> {
        let Self { case, output: actual, .. } = self;
        let (word, style) = match (self.is_update, self.passed()) {
            (true, _) => ("UPDATED", GOOD),
            (false, false) => ("FAILED", BAD),
            (false, true) => return None,
        };
        let (label, place) = (printable(&self.label), format!("{}:{}", name_of(file), case.line));
        let mut lines = vec![format!("{style}{word}{style:#} {program}: {label} ({place})")];
        lines.push(output::input_line(&case.input));
        let expected = case.output.as_deref().or(case.truthy.map(|truthy| if truthy { "truthy" } else { "0" }));
        let expected = expected.unwrap_or_default();
        if let Some(error) = self.error() {
            lines.push(format!("  error: {}", printable(error)));
            lines.extend((!actual.is_empty()).then(|| format!("  printed: {}", harness::visible(actual))));
        } else {
            let [old, new] = if self.is_update { ["old", "new"] } else { ["expected", "actual"] };
            lines.extend(output::diff_lines((old, expected), (new, actual)));
            let is_near_miss = !self.is_update && harness::agree(expected, actual);
            lines.extend(is_near_miss.then(|| "  Only the final newline differs.".into()));
        }
        lines.extend(self.passes_without_final_newline.then(|| format!("  {}", harness::FINAL_NEWLINE_HINT)));
        Some(lines.join("\n"))
    }

    pub fn json(&self, program: &Path, file: &Path) -> Value {
        json!({
            "program": program.to_string_lossy(),
            "file": file.to_string_lossy(),
            "line": self.case.line,
            "name": self.label,
            "passed": self.passed(),
            "passes_without_final_newline": self.passes_without_final_newline,
            "updated": self.is_update,
            "input": self.case.input,
            "expected": self.case.output,
            "truthy": self.case.truthy,
            "actual": self.output,
            "error": self.error(),
            "seconds": self.time.as_secs_f64(),
        })
    }
}

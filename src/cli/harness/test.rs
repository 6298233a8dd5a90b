//! `retina test`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::ValueHint;
use retina::Dialect;
use retina::harness::{self, Case, DEFAULT_TIMEOUT, Run};
use retina::share::{ByteCount, Submission};
use serde_json::{Value, json};

use super::capture::capture;
use super::cases;
use super::output::{self, BAD, GOOD, counted};
use crate::cli::message::printable;
use crate::cli::puzzles::failure::Failure;
use crate::cli::puzzles::progress::watch;
use crate::cli::source::{is_stdin, name_of};
use crate::cli::{run, usage};

#[derive(clap::Args)]
pub struct Arguments {
    /// The files that hold the programs
    #[arg(value_name = "PROGRAM", required = true, value_hint = ValueHint::FilePath)]
    programs: Vec<PathBuf>,
    /// The cases for every program [default: for each, the .toml file of the same name]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cases: Option<PathBuf>,
    /// Write the actual outputs into the case file
    #[arg(long)]
    update: bool,
    /// The version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION")]
    dialect: Option<Dialect>,
    /// Stop each case after this long [default: the case's own timeout, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = usage::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Choose other results for random stages
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What has been found so far, in all programs.
#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    /// Empty unless JSON is asked for.
    cases: Vec<Value>,
    /// Why a program was not tested.
    errors: Vec<Value>,
}

/// One program's run on one case.
struct Outcome<'a> {
    case: &'a Case,
    label: String,
    run: Run,
    time: Duration,
    /// Whether the output is to replace the case's own.
    is_update: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    if arguments.update && arguments.cases.is_some() && arguments.programs.len() > 1 {
        return Err(Failure::Usage("--update: name the one program whose outputs go into the --cases file".into()));
    } else if arguments.cases.is_none() && arguments.programs.iter().any(|path| is_stdin(path)) {
        return Err(Failure::Usage("a program on stdin needs --cases".into()));
    }
    let mut totals = Totals::default();
    for program in &arguments.programs {
        match test(program, arguments, &mut totals) {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                totals.errors.push(json!({"program": program.to_string_lossy(), "message": failure.to_string()}));
                failure.report();
            }
            Ok(()) => {}
        }
    }
    let Totals { passed, failed, cases, errors } = totals;
    if arguments.json {
        output::print_json(&json!({"passed": passed, "failed": failed, "cases": cases, "errors": errors}))?;
    } else if arguments.programs.len() > 1 {
        let untested = Some(errors.len()).filter(|&count| count > 0);
        let untested = untested.map(|count| format!(", {} not tested", counted(count, "program")));
        output::print(&format!("In all: {}{}", tally(passed, failed), untested.unwrap_or_default()))?;
    }
    Ok(output::status(failed == 0 && errors.is_empty()))
}

fn test(program: &Path, arguments: &Arguments, totals: &mut Totals) -> Result<(), Failure> {
    let (name, path) = (name_of(program), arguments.cases.clone().unwrap_or_else(|| cases::beside(program)));
    if path == program {
        return Err(Failure::Run(format!("{name} holds cases; name the program that they are for")));
    }
    let loaded = run::load_file(program, arguments.dialect);
    let file = cases::read(&path)?;
    let Ok(loaded) = loaded else {
        totals.failed += file.cases.len();
        return Err(Failure::Run(format!("{name} cannot run, so it fails {}", counted(file.cases.len(), "case"))));
    };

    let (mut failed, mut updates) = (0, Vec::new());
    let mut report = Vec::new();
    watch("testing", |progress| {
        for (index, case) in file.cases.iter().enumerate() {
            progress(index as u64, file.cases.len() as u64);
            let timeout = arguments.timeout.or(case.timeout).unwrap_or(DEFAULT_TIMEOUT);
            let started = Instant::now();
            let run = capture(&loaded, &case.input, timeout, arguments.seed);
            let is_update = arguments.update && run.failure.is_none() && !case.passes(&run);
            let outcome = Outcome { case, label: case.label(index), run, time: started.elapsed(), is_update };
            failed += usize::from(!outcome.passed());
            if arguments.json {
                totals.cases.push(outcome.json(program, &path));
            } else {
                report.extend(outcome.text(&name, &path));
            }
            updates.push(is_update.then_some(outcome.run.output));
        }
    });
    let (passed, updated) = (file.cases.len() - failed, updates.iter().flatten().count());
    (totals.passed, totals.failed) = (totals.passed + passed, totals.failed + failed);
    if updated > 0 {
        cases::write(&path, &file.with_outputs(&updates.iter().map(Option::as_deref).collect::<Vec<_>>()))?;
    }
    if arguments.json {
        return Ok(());
    }
    let bytes = counted(ByteCount::of(&Submission::of_source(&loaded.named.source).code).bytes, "byte");
    let updated = if arguments.update { format!(", {updated} updated") } else { String::new() };
    report.push(format!("{name}, {bytes}: {}{updated}", tally(passed, failed)));
    output::print(&report.join("\n\n"))
}

fn tally(passed: usize, failed: usize) -> String {
    let style = if failed == 0 { GOOD } else { BAD };
    format!("{style}{passed} passed, {failed} failed{style:#}")
}

impl Outcome<'_> {
    fn passed(&self) -> bool {
        self.is_update || self.case.passes(&self.run)
    }

    /// Why it has no output to compare, or none to compare it with.
    fn error(&self) -> Option<String> {
        let is_unwritten = self.case.output.is_none() && !self.is_update;
        let failure = self.run.failure.as_ref().map(ToString::to_string);
        failure.or_else(|| is_unwritten.then(|| "the case has no `output`; --update writes the actual one".into()))
    }

    /// Nothing is said of a case that passes as it stands.
    fn text(&self, program: &str, file: &Path) -> Option<String> {
        let Self { case, run, .. } = self;
        let (word, style) = match (self.is_update, self.passed()) {
            (true, _) => ("UPDATED", GOOD),
            (false, false) => ("FAILED", BAD),
            (false, true) => return None,
        };
        let (label, place) = (printable(&self.label), format!("{}:{}", name_of(file), case.line));
        let mut lines = vec![format!("{style}{word}{style:#} {program}: {label} ({place})")];
        lines.push(output::input_line(&case.input));
        let expected = case.output.as_deref().unwrap_or_default();
        if let Some(error) = self.error() {
            lines.push(format!("  error: {}", printable(error)));
            lines.extend((!run.output.is_empty()).then(|| format!("  printed: {}", harness::visible(&run.output))));
        } else {
            let [old, new] = if self.is_update { ["old", "new"] } else { ["expected", "actual"] };
            lines.extend(output::diff_lines((old, expected), (new, &run.output)));
            let is_near_miss = !self.is_update && harness::agree(expected, &run.output);
            lines.extend(is_near_miss.then(|| "  Only the final newline differs.".into()));
        }
        Some(lines.join("\n"))
    }

    fn json(&self, program: &Path, file: &Path) -> Value {
        json!({
            "program": program.to_string_lossy(),
            "file": file.to_string_lossy(),
            "line": self.case.line,
            "name": self.label,
            "passed": self.passed(),
            "updated": self.is_update,
            "input": self.case.input,
            "expected": self.case.output,
            "actual": self.run.output,
            "error": self.error(),
            "seconds": self.time.as_secs_f64(),
        })
    }
}

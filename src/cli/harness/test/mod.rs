//! `retina test`

mod outcome;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::ValueHint;
use retina::Dialect;
use retina::harness::{Case, CaseFile, DEFAULT_TIMEOUT};
use retina::share::{ByteCount, Submission};
use serde_json::{Value, json};

use super::capture::capture;
use super::cases;
use super::output::{self, BAD, GOOD};
use crate::cli::failure::Failure;
use crate::cli::message::counted;
use crate::cli::puzzles::progress::watch;
use crate::cli::source::{is_stdin, name_of};
use crate::cli::{run, usage, wildcards};
use outcome::Outcome;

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

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let programs = wildcards::expand(&arguments.programs);
    check_usage(&programs, arguments).map_err(|problem| Failure::Usage(problem.into()))?;
    // Read once, since it may be a pipe.
    let shared =
        arguments.cases.as_deref().map(|path| cases::read_with_bytes(path).map_err(|failure| failure.to_string()));
    let mut totals = Totals::default();
    for program in &programs {
        let path = arguments.cases.clone().unwrap_or_else(|| cases::beside(program));
        let tested = match &shared {
            _ if program.extension().is_some_and(|extension| extension == "toml") && *program == path => {
                Err(Failure::Run(format!("{} holds cases; name the program that they are for", name_of(program))))
            }
            Some(Ok(file)) => test(program, file, &path, arguments, &mut totals),
            Some(Err(problem)) => Err(Failure::Run(problem.clone())),
            None if !program.exists() => Err(Failure::Run(format!("there is no program {}", name_of(program)))),
            None => cases::read_with_bytes(&path).and_then(|file| test(program, &file, &path, arguments, &mut totals)),
        };
        match tested {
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
        let errors = if errors.is_empty() { String::new() } else { format!(", {}", counted(errors.len(), "error")) };
        output::print(&format!("In all: {}{errors}", tally(passed, failed)))?;
    }
    Ok(output::status(failed == 0 && errors.is_empty()))
}

fn check_usage(programs: &[PathBuf], Arguments { cases, update, .. }: &Arguments) -> Result<(), &'static str> {
    match cases {
        Some(_) if *update && programs.len() > 1 => {
            Err("--update: name the one program whose outputs --cases is to get")
        }
        Some(path) if *update && is_stdin(path) => Err("--update cannot write to stdin"),
        None if programs.iter().any(|path| is_stdin(path)) => Err("a program on stdin needs --cases"),
        _ => Ok(()),
    }
}

/// Runs a program on the cases that were read from `path`.
fn test(
    program: &Path,
    (file, old_bytes): &(CaseFile, Vec<u8>),
    path: &Path,
    arguments: &Arguments,
    totals: &mut Totals,
) -> Result<(), Failure> {
    let (name, loaded) = (name_of(program), run::load_file(program, arguments.dialect).ok());
    let bytes = loaded.as_ref().map(|loaded| ByteCount::of(&Submission::of_source(&loaded.named.source).code).bytes);
    let timeout = |case: &Case| arguments.timeout.or(case.timeout).unwrap_or(DEFAULT_TIMEOUT);
    let mut outcomes: Vec<_> =
        file.cases.iter().enumerate().map(|(index, case)| Outcome::not_run(case, index)).collect();
    watch("testing", |progress| {
        let Some(loaded) = loaded else { return };
        for (index, outcome) in outcomes.iter_mut().enumerate() {
            progress(index as u64, file.cases.len() as u64);
            outcome.run(&loaded, timeout(outcome.case), arguments.seed);
        }
        let Some(shorter) = loaded.without_final_newline() else { return };
        for outcome in outcomes.iter_mut().filter(|outcome| !outcome.passed()) {
            let run = capture(&shorter, &outcome.case.input, timeout(outcome.case), arguments.seed);
            outcome.passes_without_final_newline = outcome.case.passes(&run);
        }
    });
    let (mut failed, mut updates, mut report) = (0, Vec::new(), Vec::new());
    for mut outcome in outcomes {
        outcome.is_update = arguments.update && outcome.could_update();
        failed += usize::from(!outcome.passed());
        if arguments.json {
            totals.cases.push(outcome.json(program, path));
        } else {
            report.extend(outcome.text(&name, path));
        }
        updates.push(outcome.is_update.then_some(outcome.output));
    }
    let (passed, updated) = (file.cases.len() - failed, updates.iter().flatten().count());
    (totals.passed, totals.failed) = (totals.passed + passed, totals.failed + failed);
    let bytes =
        bytes.ok_or_else(|| Failure::Run(format!("{name} cannot run, so it fails {}", counted(failed, "case"))))?;
    if updated > 0 {
        cases::write(path, old_bytes, &file.with_outputs(&updates.iter().map(Option::as_deref).collect::<Vec<_>>()))?;
    }
    if arguments.json {
        return Ok(());
    }
    let bytes = counted(bytes, "byte");
    let updated = if arguments.update { format!(", {updated} updated") } else { String::new() };
    report.push(format!("{name}, {bytes}: {}{updated}", tally(passed, failed)));
    output::print(&report.join("\n\n"))
}

fn tally(passed: usize, failed: usize) -> String {
    let style = if failed == 0 { GOOD } else { BAD };
    format!("{style}{passed} passed, {failed} failed{style:#}")
}

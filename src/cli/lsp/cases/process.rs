//! The process that runs the cases. It prints a line of JSON for each, and ends as soon as its stdin is closed.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::path::Path;
use std::{process, thread};

use retina::Dialect;
use retina::harness::{self, Case, CaseFile, DEFAULT_TIMEOUT, FINAL_NEWLINE_HINT, Run, RunFailure};
use serde::{Deserialize, Serialize};

use crate::cli::failure::Failure;
use crate::cli::harness::{capture, cases};
use crate::cli::message::printable;
use crate::cli::run::{self, Loaded};
use crate::cli::source;

/// Unless a script has its own limit. Nobody watches these runs, so none may take the machine's memory.
const MAX_MEMORY: u64 = 1 << 30;
/// Longer outputs are shown as a diff.
const LONGEST_INLINE: usize = 60;

#[derive(Deserialize, Serialize)]
pub enum Report {
    Passed,
    /// The lines count from 1. That in the program is where a run has stopped.
    Failed {
        message: String,
        case_line: usize,
        program_line: Option<usize>,
    },
    /// Why no case, or no further one, is run. The line is in the case file.
    Stopped {
        message: String,
        case_line: usize,
    },
}

pub fn run(program: &Path, dialect: Option<Dialect>) -> Result<(), Failure> {
    thread::Builder::new().spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(0)
    })?;
    let print = |report: Report| writeln!(io::stdout(), "{}", serde_json::json!(report)).map_err(Failure::Output);
    let path = cases::beside(program);
    let name = printable(path.file_name().unwrap_or_default());
    let stop =
        |case_line, why: String| print(Report::Stopped { message: format!("the cases did not run: {why}"), case_line });
    let file = match source::read(&path).map(|bytes| CaseFile::parse(&bytes)) {
        Ok(Ok(file)) if file.cases.is_empty() && file.generate.is_none() => {
            return stop(1, format!("{name} has no `[[case]]`"));
        }
        Ok(Ok(file)) => file,
        Ok(Err(error)) => return stop(error.line, format!("{name}, {error}")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => return stop(1, format!("cannot read {name}: {error}")),
    };
    let Some(loaded) = load(program, dialect) else { return stop(1, "the program cannot be loaded".into()) };
    let without_newline = LazyCell::new(|| load(program, dialect)?.without_final_newline());
    for (index, case) in file.cases.iter().enumerate() {
        let run_on = |loaded| capture(loaded, &case.input, case.timeout.unwrap_or(DEFAULT_TIMEOUT), 0);
        let run = run_on(&loaded);
        if case.passes(&run) {
            print(Report::Passed)?;
            continue;
        }
        let label = printable(case.name.as_ref().map_or_else(|| case.label(index), |name| format!("case `{name}`")));
        let input = if case.input.is_empty() { "(empty)".into() } else { harness::visible(&case.input) };
        let program_line = match &run.failure {
            Some(RunFailure::Timeout(error) | RunFailure::Error(error)) => error.position().map(|(line, _)| line),
            _ => None,
        };
        let mut message = format!("{label} fails: {}\ninput: {input}", fault(case, &run));
        if without_newline.as_ref().is_some_and(|shorter| case.passes(&run_on(shorter))) {
            message += &format!("\n{FINAL_NEWLINE_HINT}");
        }
        print(Report::Failed { message, case_line: case.line, program_line })?;
    }
    Ok(())
}

fn load(program: &Path, dialect: Option<Dialect>) -> Option<Loaded> {
    let mut loaded = run::load_file(program, dialect).ok()?;
    loaded.flags.limit_memory_by_default(MAX_MEMORY);
    Some(loaded)
}

fn fault(case: &Case, run: &Run) -> String {
    let shown = |text: &str| if text.is_empty() { "nothing".into() } else { format!("`{}`", harness::visible(text)) };
    let is_short = |text: &str| text.chars().nth(LONGEST_INLINE).is_none();
    match (&run.failure, &case.output, case.truthy) {
        (Some(failure), ..) => printable(failure.to_string()),
        (_, Some(expected), _) if is_short(expected) && is_short(&run.output) => {
            format!("it prints {} instead of {}", shown(&run.output), shown(expected))
        }
        (_, Some(expected), _) => {
            let lines = harness::diff(expected, &run.output).into_iter().map(|line| format!("\n{line}"));
            format!("it prints the lines with `+` instead of those with `-`{}", String::from_iter(lines))
        }
        (_, _, Some(truthy)) => {
            format!("it prints {} instead of {}", shown(&run.output), if truthy { "a positive number" } else { "0" })
        }
        _ => format!("it prints {}, and the case has no `output` yet", shown(&run.output)),
    }
}

//! Case files.

use retina::harness::{self, Case, CaseFile};
use retina_playground::{Reply, notify};
use serde_json::{Value, json};

use crate::run::Run;
use crate::source::report;

fn parse(cases: &str) -> Result<CaseFile, String> {
    CaseFile::parse(cases.as_bytes()).map_err(|error| error.to_string())
}

/// Each case's result is a notice.
pub fn test(run: &Run, cases: &str) -> Reply {
    let (file, options) = (parse(cases)?, run.options()?);
    let program = run.source.compile().map_err(|error| report(&error))?;
    for (index, case) in file.cases.iter().enumerate() {
        let outcome = case.run(&program, &options);
        let passed = case.passes(&outcome);
        let report = if passed { String::new() } else { fault(case, &outcome) };
        notify(&json!({ "name": case.label(index), "passed": passed, "report": report }));
    }
    Ok(Value::Null)
}

fn fault(case: &Case, outcome: &harness::Run) -> String {
    match (&outcome.failure, &case.output) {
        (Some(failure), _) => failure.to_string(),
        (None, None) if case.truthy.is_some() => {
            format!("{}, and is {}", case.objection(&outcome.output).unwrap_or_default(), harness::visible(&outcome.output))
        }
        (None, None) => "this case has no `output`".into(),
        (None, Some(expected)) => {
            let lines = harness::diff(expected, &outcome.output).into_iter().map(|line| format!("\n{line}"));
            lines.fold("--- expected\n+++ actual".into(), |report, line| report + &line)
        }
    }
}

/// The file with one more case: the input, and what the program prints for it.
pub fn add(run: &Run, cases: &str) -> Reply {
    let file = parse(cases)?;
    let program = run.source.compile().map_err(|error| report(&error))?;
    let harness::Run { output, failure } = harness::Run::of(&program, &run.options()?, &run.input);
    failure.map_or_else(|| Ok(file.with_case(&run.input, &output).into()), |failure| Err(failure.to_string()))
}

pub fn first_input(cases: &str) -> Reply {
    Ok(parse(cases)?.cases.into_iter().next().map(|case| case.input).into())
}

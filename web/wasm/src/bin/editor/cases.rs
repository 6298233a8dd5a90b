//! Case files, as rows with verdicts.

use retina::Program;
use retina::harness::{self, Case, CaseFile, DiffKind, RunFailure};
use retina_playground::source::join;
use retina_protocol::editor::{self, CaseEdit, CaseQuery, DiffLine, Run, Side, Trial, Verdict};

use crate::messages::report;
use crate::run::{options, timeout};

fn parse(cases: &str) -> Result<CaseFile, String> {
    CaseFile::parse(cases.as_bytes()).map_err(|error| error.to_string())
}

pub fn read(CaseQuery { mut text, edit }: CaseQuery) -> Result<editor::CaseFile, String> {
    if let Some(edit) = edit {
        text = edited(&parse(&text)?, edit).ok_or("that case is no longer in the file")?;
    }
    let row = |(index, case): (usize, Case)| editor::Case {
        label: case.label(index),
        line: case.line,
        input: case.input,
        output: case.output,
        truthy: case.truthy,
    };
    Ok(editor::CaseFile { cases: parse(&text)?.cases.into_iter().enumerate().map(row).collect(), text })
}

fn edited(file: &CaseFile, edit: CaseEdit) -> Option<String> {
    match edit {
        CaseEdit::Add { input, output } => Some(file.with_case(&input, &output)),
        CaseEdit::Input { index, text } => file.with_input(index, &text),
        CaseEdit::Output { index, text } => {
            let mut outputs = vec![None; file.cases.len()];
            *outputs.get_mut(index)? = Some(text.as_str());
            Some(file.with_outputs(&outputs))
        }
        CaseEdit::Remove { index } => file.without_case(index),
    }
}

pub fn test(Trial { run, cases }: Trial, notify: fn(Verdict)) -> Result<(), String> {
    let (file, options, timeout) = (parse(&cases)?, options(&run)?, timeout(&run)?);
    let source = join(&run.source).source;
    let program = Program::new(&source).map_err(|error| report(&error, &run))?;
    let shorter = source.without_final_newline().and_then(|source| Program::new(&source).ok());
    for case in &file.cases {
        let options = options.clone().timeout(case.timeout.unwrap_or(timeout));
        let outcome = |program| harness::Run::of(program, &options, &case.input);
        let mut verdict = verdict(case, &outcome(&program), &run);
        if !verdict.passed && shorter.as_ref().is_some_and(|shorter| case.passes(&outcome(shorter))) {
            verdict.problem =
                Some(verdict.problem.map_or_else(String::new, |it| it + "\n") + harness::FINAL_NEWLINE_HINT);
        }
        notify(verdict);
    }
    Ok(())
}

fn verdict(case: &Case, outcome: &harness::Run, run: &Run) -> Verdict {
    let passed = case.passes(outcome);
    let problem = match &outcome.failure {
        Some(RunFailure::Timeout(error)) if case.timeout.is_some() => Some(format!("{error}, this case's own limit")),
        Some(RunFailure::Timeout(error) | RunFailure::Error(error)) => Some(report(error, run)),
        Some(failure) => Some(failure.to_string()),
        None if case.truthy.is_some() => case.objection(&outcome.output).map(str::to_owned),
        None => case.output.is_none().then(|| "this case has no expected output yet".into()),
    };
    let line = |line: harness::DiffLine| {
        let side = match line.kind {
            DiffKind::Expected => Side::Expected,
            DiffKind::Actual => Side::Printed,
            DiffKind::Same | DiffKind::Gap => Side::Both,
        };
        DiffLine { side, text: line.text }
    };
    let is_wrong = !passed && outcome.failure.is_none();
    let lines = is_wrong.then(|| harness::diff(case.output.as_deref().unwrap_or_default(), &outcome.output));
    Verdict { passed, problem, difference: lines.into_iter().flatten().map(line).collect() }
}

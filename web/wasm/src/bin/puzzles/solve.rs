//! A puzzle's answer, sent part by part as it is found.

use std::cell::Cell;
use std::time::Duration;

use retina::Options;
use retina::harness::Row;
use retina::puzzles::compare::{Lineup, Solution};
use retina::puzzles::{Error, Puzzle, UNWATCHED, Values};
use retina_playground::{Reply, clock, notify};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Typed;

const SOLUTION_TIMEOUT: Duration = Duration::from_secs(10);
const SOLUTION_MEMORY: usize = 256 << 20;

#[derive(Deserialize)]
pub struct Question {
    puzzle: String,
    values: Typed,
    input: String,
    check: bool,
}

pub fn solve(question: &Question) -> Reply {
    let fault = send_findings(question.puzzle.parse()?, question).err();
    Ok(fault.map(|error| json!({ "message": error.to_string(), "parameter": error.parameter_name() })).into())
}

fn send_findings(puzzle: Puzzle, question: &Question) -> Result<(), Error> {
    let shown_percent = Cell::new(0);
    let progress = |done: u64, most: u64| {
        let percent = done / most.div_ceil(100).max(1);
        if shown_percent.replace(percent) != percent {
            notify(&json!({ "progress": done as f64 / most.max(1) as f64 }));
        }
    };
    let solved = puzzle.solve(&Values::new(puzzle.parameters(), &question.values)?, &question.input, &progress)?;
    let report = solved.report("");
    let warning = report.warning.map(|warning| format!("Warning: the input {warning}."));
    notify(&json!({ "lines": warning.into_iter().chain(report.lines).collect::<Value>() }));

    let figures = solved.figures()?.into_iter().map(|figure| json!({ "title": figure.title, "svg": figure.svg }));
    notify(&json!({ "figures": figures.collect::<Value>() }));

    if let Some(input) = solved.program_input() {
        send_solutions(puzzle, &input)?;
    }
    if question.check {
        notify(&match solved.check(&progress) {
            Ok(check) => json!({ "check": format!("The check {check}"), "agrees": check.agrees }),
            Err(limit) => json!({ "check": limit.to_string(), "agrees": null }),
        });
    }
    Ok(())
}

fn send_solutions(puzzle: Puzzle, input: &str) -> Result<(), Error> {
    let lineup = Lineup {
        puzzle,
        solutions: Solution::bundled(puzzle, SOLUTION_TIMEOUT).collect(),
        with_check: false,
        options: Options::new().clock(clock).max_memory(SOLUTION_MEMORY),
        clock: &clock,
    };
    let comparison = lineup.compare(input, std::time::Duration::MAX, UNWATCHED)?;
    let row = |(solution, Row { answer, verdict, .. }): (&Solution, &Row)| {
        let (name, reason) = verdict.name_and_reason();
        json!({
            "name": solution.name,
            "answer": answer,
            "verdict": name,
            "reason": reason,
            "isFailure": verdict.is_failure(),
        })
    };
    let rows: Value = lineup.solutions.iter().zip(&comparison.rows).map(row).collect();
    notify(&json!({ "solutions": rows, "nativeAnswer": comparison.answer, "programInput": input }));
    Ok(())
}

//! The parameters, and the answer in words.

use serde_json::json;

use super::{Answer, Cycle, FirstSync, Grid, PUBLISHED_STEPS, check, picture, solve};
use crate::{Check, Error, Figure, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<u64>("steps", "N", "Count the flashes in this many steps").default("100"),
    Parameter::new::<usize>(
        "limit",
        "N",
        "Look for a cycle for at most this many steps, up to 10^8 [default: 10^9 / cells, at most 10^7]",
    ),
];

struct Stepped<'a> {
    input: &'a str,
    grid: Grid,
    answer: Answer,
}

pub fn answer<'a>(values: &Values, input: &'a str, progress: Progress) -> Result<Box<dyn Solved + 'a>, Error> {
    let grid = Grid::parse(input)?;
    let answer = solve(&grid, values.get("steps")?, values.optional("limit")?, progress)?;
    Ok(Box::new(Stepped { input, grid, answer }))
}

impl Solved for Stepped<'_> {
    fn report(&self, prefix: &str) -> Report {
        let Answer { steps, flashes, first_sync, history } = &self.answer;
        let cycle = match history.cycle {
            Some(Cycle { tail, period }) => format!("After step {tail} the grid repeats every {period} steps."),
            None => format!("No cycle was found in {} steps; {prefix}limit allows more.", history.flashes.len()),
        };
        let first_sync_json = match first_sync {
            FirstSync::Step(step) => json!(step),
            FirstSync::Never => json!(null),
            FirstSync::Undecided => json!("undecided"),
        };
        Report::default()
            .line(format!("Flashes up to step {steps}: {flashes}"))
            .line(format!("First step in which all flash: {first_sync}"))
            .line(cycle)
            .field("flashes", flashes)
            .field("first_sync", first_sync_json)
    }

    fn question(&self) -> String {
        format!("{} by {} grid", self.grid.width, self.grid.height())
    }

    fn summary(&self) -> String {
        self.answer.to_string()
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        check(&self.grid, &self.answer, progress)
    }

    fn figures(&self) -> Result<Vec<Figure>, Error> {
        Ok(vec![picture::flashes(&self.grid, &self.answer)?])
    }

    fn program_input(&self) -> Option<String> {
        let is_answered = self.answer.steps == PUBLISHED_STEPS && self.answer.first_sync != FirstSync::Undecided;
        is_answered.then(|| self.input.to_owned())
    }

    fn parts(&self) -> Vec<String> {
        vec![self.answer.flashes.to_string(), self.answer.first_sync.to_string()]
    }
}

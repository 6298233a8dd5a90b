//! The parameters, and the answer in words.

use serde_json::json;

use super::{Answer, Cycle, FirstSync, Grid, PUBLISHED_STEPS, check, picture, solve};
use crate::{Check, Error, Figure, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<u64>("steps", "N", "Count the flashes in this many steps").label("Steps to count").default("100"),
    Parameter::new::<usize>(
        "limit",
        "N",
        "Look for a cycle for at most this many steps, up to 10^8 [default: 10^7, or fewer for over 100 cells]",
    )
    .label("Search limit"),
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

    fn in_words(&self) -> Vec<String> {
        let Answer { steps, flashes, first_sync, history } = &self.answer;
        let together = match first_sync {
            FirstSync::Step(step) => format!("All flash together for the first time in step {step}."),
            FirstSync::Never => "They never all flash together.".into(),
            FirstSync::Undecided => "Whether all ever flash together is not decided.".into(),
        };
        let course = match history.cycle {
            Some(Cycle { tail, period }) => {
                format!("After step {tail} the grid repeats every {period} steps, so nothing new ever happens.")
            }
            None => {
                format!(
                    "The grid does not repeat in {} steps. A higher search limit looks further.",
                    history.flashes.len()
                )
            }
        };
        vec![format!("The flashes up to step {steps} come to {flashes}. {together}"), course]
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

    fn figures_at(&self, width: u32) -> Result<Vec<Figure>, Error> {
        Ok(vec![picture::flashes(&self.grid, &self.answer, width)?])
    }

    fn program_input(&self) -> Option<String> {
        let is_answered = self.answer.steps == PUBLISHED_STEPS && self.answer.first_sync != FirstSync::Undecided;
        is_answered.then(|| self.input.to_owned())
    }

    fn parts(&self) -> Vec<String> {
        vec![self.answer.flashes.to_string(), self.answer.first_sync.to_string()]
    }
}

use std::path::PathBuf;

use serde_json::json;

use super::report::{Report, save_picture};
use crate::cli::puzzles::{failure::Failure, input::Input, progress::watch, values::whole};
use retina::puzzles::octopus::{self, Cycle, FirstSync, Grid};

#[derive(clap::Args)]
pub struct Flags {
    /// Rows of digits [default: stdin, or on a terminal the published sample]
    file: Option<PathBuf>,
    /// Count the flashes in this many steps
    #[arg(long, value_name = "N", default_value_t = octopus::PUBLISHED_STEPS)]
    #[arg(value_parser = whole::<u64>, allow_hyphen_values = true)]
    steps: u64,
    /// Look for a cycle for at most this many steps, up to 10^8 [default: 10^9 / cells, at most 10^7]
    #[arg(long, value_name = "N", value_parser = whole::<usize>, allow_hyphen_values = true)]
    limit: Option<usize>,
    /// Draw the flashes per step
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let input = Input::read_or_sample(flags.file.as_deref(), octopus::SAMPLE)?;
    let grid = Grid::parse(&input.text).map_err(|error| input.blame(error))?;
    let answer = watch("stepping", |progress| octopus::solve(&grid, flags.steps, flags.limit, progress))?;
    let check = check.then(|| watch("checking", |progress| octopus::check(&grid, &answer, progress))).transpose()?;
    save_picture(flags.svg.as_deref(), || octopus::picture(&grid, &answer))?;

    let cycle = match answer.history.cycle {
        Some(Cycle { tail, period }) => format!("After step {tail} the grid repeats every {period} steps."),
        None => format!("No cycle was found in {} steps; --limit allows more.", answer.history.flashes.len()),
    };
    let first_sync = match answer.first_sync {
        FirstSync::Step(step) => json!(step),
        FirstSync::Never => json!(null),
        FirstSync::Undecided => json!("undecided"),
    };
    Ok(Report::new(check)
        .line(format!("Flashes up to step {}: {}", answer.steps, answer.flashes))
        .line(format!("First step in which all flash: {}", answer.first_sync))
        .line(cycle)
        .field("flashes", answer.flashes)
        .field("first_sync", first_sync))
}

use std::path::PathBuf;

use super::report::Report;
use crate::cli::puzzles::{
    failure::{Failure, note},
    input::Input,
    progress::watch,
};
use retina::puzzles::passwords;

#[derive(clap::Args)]
pub struct Flags {
    /// Lines such as "1-3 a: abcde" [default: stdin, or on a terminal the published sample]
    file: Option<PathBuf>,
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let input = Input::read_or_sample(flags.file.as_deref(), passwords::SAMPLE)?;
    let tally = passwords::solve(&input.text).map_err(|error| input.blame(error))?;
    if tally.lines == 0 {
        note(format_args!("warning: {} holds no policies", input.name));
    }
    let check = check.then(|| watch("checking", |progress| passwords::check(&input.text, &tally, progress)));
    Ok(Report::new(check.transpose().map_err(|error| input.blame(error))?)
        .line(format!("Rule 1, the letter's count: {} of {} valid", tally.rule1, tally.lines))
        .line(format!("Rule 2, the letter's places: {} of {} valid", tally.rule2, tally.lines))
        .field("rule1", tally.rule1)
        .field("rule2", tally.rule2))
}

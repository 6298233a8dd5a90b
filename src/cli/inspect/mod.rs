//! The `check` and `explain` subcommands, and the flags that watch a run.

mod messages;

use std::process::ExitCode;

use retina::{Options, Program, Runner};

use super::source::Named;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn main(command: Command) -> ExitCode {
    match command {}
}

#[derive(clap::Args)]
pub struct WatchFlags {}

impl WatchFlags {
    /// Lends `work` a runner that is watched as the flags ask.
    pub fn with_runner<T>(
        &self,
        _: &Named,
        program: &Program,
        options: &Options,
        work: impl FnOnce(&mut Runner<'_>) -> T,
    ) -> T {
        work(&mut program.runner(options))
    }
}

/// Prints the warnings about a program that a run gives without being asked.
pub fn warn_at_load(named: &Named, program: &Program) {
    if let Some(warning) = retina::inspect::final_newline(program) {
        messages::print(|colour| warning.report(&named.name, colour));
    }
}

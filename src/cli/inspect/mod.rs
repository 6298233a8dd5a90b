//! The `check` and `explain` subcommands, and the flags that watch a run.

mod check;
mod explain;
mod lines;
mod output;
mod profile;
mod stop;
mod trace;
mod watch;

use std::process::ExitCode;

use retina::{Program, inspect};

use super::failure::Failure;
use super::source::Named;
pub use check::Replace;
pub use output::{print_diagnostic, report};
pub use watch::WatchFlags;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report the errors and likely slips in programs, without running them
    Check(check::Flags),
    /// Describe a program's stages in plain words
    Explain(explain::Flags),
}

pub fn main(command: Command, replace: Replace) -> Result<ExitCode, Failure> {
    let succeeded = match command {
        Command::Check(flags) => check::main(&flags, replace)?,
        Command::Explain(flags) => explain::main(&flags)?,
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints the warnings about a program that a run gives without being asked.
pub fn warn_at_load(named: &Named, program: &Program) {
    if let Some(warning) = inspect::final_newline(program) {
        print_diagnostic(&warning, &named.name);
    }
}

//! The `check` and `explain` subcommands, and the flags that watch a run.

mod check;
mod explain;
mod output;
mod profile;
mod trace;

use std::process::ExitCode;

use retina::inspect::{Event, RunningStage};
use retina::{Options, Program, Runner, inspect};

use super::failure::Failure;
use super::message;
use super::source::Named;
pub use output::{print_diagnostic, report};
use profile::Profile;
use trace::{Format, Trace};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report the errors and likely slips in programs, without running them
    Check(check::Flags),
    /// Describe a program's stages in plain words
    Explain(explain::Flags),
}

pub fn main(command: Command) -> Result<ExitCode, Failure> {
    let succeeded = match command {
        Command::Check(flags) => check::main(&flags)?,
        Command::Explain(flags) => explain::main(&flags)?,
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[derive(clap::Args, Debug, Default)]
pub struct WatchFlags {
    /// Show each stage as it runs, on stderr
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text", help_heading = "Debugging")]
    trace: Option<Format>,
    /// Show the runs, matches and time of each stage afterwards, on stderr
    #[arg(long, help_heading = "Debugging")]
    profile: bool,
}

impl WatchFlags {
    pub fn is_on(&self) -> bool {
        self.trace.is_some() || self.profile
    }

    /// Lends `work` a runner that is watched as the flags ask.
    pub fn with_runner<T>(
        &self,
        named: &Named,
        program: &Program,
        options: &Options,
        work: impl FnOnce(&mut Runner<'_>) -> T,
    ) -> T {
        let (mut trace, mut profile) = (self.trace.map(Trace::new), self.profile.then(Profile::new));
        let on_event = |stage: RunningStage<'_>, event: &Event| {
            let mut show = || trace.iter_mut().for_each(|trace| trace.observe(stage, event));
            match &mut profile {
                Some(profile) => profile.observe(stage, event, show),
                None => show(),
            }
        };
        let mut runner = match self {
            Self { trace: Some(_), .. } => inspect::watch_matches(program, options, on_event),
            Self { profile: true, .. } => inspect::watch(program, options, on_event),
            _ => program.runner(options),
        };
        let outcome = work(&mut runner);
        drop(runner);
        if let Some(profile) = profile {
            message::print(&profile.table(&named.name));
        }
        outcome
    }
}

/// Prints the warnings about a program that a run gives without being asked.
pub fn warn_at_load(named: &Named, program: &Program) {
    if let Some(warning) = inspect::final_newline(program) {
        print_diagnostic(&warning, &named.name);
    }
}

//! The `solve` and `play` subcommands.

pub mod failure;
pub mod input;
mod play;
pub mod progress;
mod solve;
mod values;

use std::process::ExitCode;

// Deferred, so that running a program does not pay for building these flags.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve one of seven puzzles natively
    #[command(subcommand_required = true, arg_required_else_help = true)]
    Solve(solve::Arguments),
    /// Play a game against the perfect strategy
    Play(play::Arguments),
}

pub fn main(command: Command) -> ExitCode {
    let outcome = match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Play(arguments) => play::run(&arguments),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

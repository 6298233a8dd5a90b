//! The `solve` and `play` subcommands.

pub mod input;
mod play;
pub mod progress;
mod solve;
mod values;

use std::process::ExitCode;

use super::failure::Failure;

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

pub fn main(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Solve(arguments) => solve::run(arguments)?,
        Command::Play(arguments) => play::run(&arguments)?,
    }
    Ok(ExitCode::SUCCESS)
}

//! The `test`, `compare` and `share` subcommands.

mod capture;
pub mod cases;
mod compare;
pub mod output;
pub mod share;
mod test;

use std::process::ExitCode;

use super::failure::Failure;
pub use capture::capture;

// Deferred, so that running a program does not pay for building these flags.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Run programs on their test cases
    Test(test::Arguments),
    /// Compare a program with a reference command, or the puzzles' solutions with their native answers
    Compare(compare::Arguments),
    /// Print a Code Golf post for a program, a link that runs it, or its byte count
    Share(share::Arguments),
}

pub fn main(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Test(arguments) => test::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Share(arguments) => share::run(&arguments),
    }
}

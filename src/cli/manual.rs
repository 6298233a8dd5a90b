//! The `manual` and `completions` subcommands.

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

/// `interface` builds the description of the whole command line.
pub fn main(command: Command, _interface: fn() -> clap::Command) -> ExitCode {
    match command {}
}

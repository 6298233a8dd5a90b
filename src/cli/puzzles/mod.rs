//! The `solve`, `compare` and `play` subcommands.

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn main(command: Command) -> ExitCode {
    match command {}
}

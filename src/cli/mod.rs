//! The command line.

mod puzzles;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "retina", version)]
struct Arguments {
    #[command(subcommand)]
    command: puzzles::Command,
}

pub fn main() -> ExitCode {
    puzzles::main(Arguments::parse().command)
}

//! The `retina` command.

mod cli;
mod puzzles;

fn main() -> std::process::ExitCode {
    cli::main()
}

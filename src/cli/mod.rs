//! The command line.

mod inspect;
mod manual;
mod puzzles;
mod source;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use retina::{Options, Program};

use inspect::WatchFlags;
use source::SourceFlags;

#[derive(Parser)]
#[command(name = "retina", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    watch: WatchFlags,
    /// The file that holds the program
    program: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Inspect(inspect::Command),
    #[command(flatten)]
    Puzzles(puzzles::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match arguments.command {
        Some(Command::Inspect(command)) => inspect::main(command),
        Some(Command::Puzzles(command)) => puzzles::main(command),
        Some(Command::Manual(command)) => manual::main(command, Arguments::command),
        None => run(&arguments).map_or_else(
            |message| {
                eprintln!("{message}");
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        ),
    }
}

fn run(arguments: &Arguments) -> Result<(), String> {
    let named = arguments.source.load(arguments.program.as_deref()).map_err(|error| error.to_string())?;
    let report = |error: retina::Error| error.report(&named.name, false);
    let program = Program::new(&named.source).map_err(report)?;
    inspect::warn_at_load(&named, &program);
    let work = |runner: &mut retina::Runner<'_>| runner.run_reader(&mut io::stdin(), &mut io::stdout());
    arguments.watch.with_runner(&named, &program, &Options::new(), work).map_err(report)
}

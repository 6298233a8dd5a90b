//! The command line.

mod failure;
mod golf;
mod harness;
mod inspect;
mod interrupts;
mod lsp;
mod manual;
mod message;
mod puzzles;
mod run;
mod source;
mod usage;
mod wildcards;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  retina program.ret < input.txt          run a program
  retina -e 'colou?r' -e hue notes.txt    replace: a regex, then its substitution
  retina -n -e '\\w+' notes.txt            count the words of each line
  retina --diff program.ret *.txt         see what -i would change
  retina -riS -e '\\bold\\b' -e new src     rename a word in all files of a folder

`retina manual` has the reference.";

/// Commands that are younger than the first release, in which these words could name a program.
const YIELD_TO_FILES: [&str; 4] = ["test", "share", "golf", "lsp"];

/// Runs programs in Retina, the regex-based language
#[derive(Parser)]
#[command(
    name = "retina",
    bin_name = "retina",
    version,
    override_usage = format!("{}\n       retina COMMAND ...", run::USAGE),
    after_help = EXAMPLES,
    args_conflicts_with_subcommands = true,
    args_override_self = true,
    arg_required_else_help = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program; the word is needed only if PROGRAM is named like a command
    #[command(override_usage = run::USAGE, version, display_name = "retina")]
    Run(run::Flags),
    #[command(flatten)]
    Inspect(inspect::Command),
    #[command(flatten)]
    Harness(harness::Command),
    #[command(flatten)]
    Golf(golf::Command),
    #[command(flatten)]
    Lsp(lsp::Command),
    #[command(flatten)]
    Puzzles(puzzles::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

pub fn main() -> ExitCode {
    run::catch_file_size_signal();
    // A Windows console prints colour codes as text until it is told otherwise.
    #[cfg(windows)]
    anstyle_query::windows::enable_ansi_colors();
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let names_file = |word: &OsString| YIELD_TO_FILES.iter().any(|name| word == name) && Path::new(word).is_file();
    // No run takes `--stdio`, and an editor must not start whatever program a folder happens to hold.
    if words.first().is_some_and(names_file) && words.get(1).is_none_or(|word| word != "--stdio") {
        words.insert(0, "run".into());
    }
    let is_command = |word: &str| word == "help" || (word != "run" && Command::has_subcommand(word));
    // A run is parsed on its own, since describing every subcommand to clap takes longer than most programs do.
    if words.first().is_some_and(|word| !word.to_str().is_some_and(is_command))
        && let Some(invocation) = run::Invocation::parse(&words)
    {
        return run::main(invocation);
    }
    let outcome = match usage::parse::<Arguments>(&words)
        .map(|arguments| arguments.command.unwrap_or(Command::Run(arguments.run)))
    {
        Ok(Command::Run(flags)) => Ok(run::main(run::Invocation { flags, words })),
        Ok(Command::Inspect(command)) => inspect::main(command, run::replace_program),
        Ok(Command::Harness(command)) => harness::main(command),
        Ok(Command::Golf(golf::Command::Golf(arguments))) => golf::run(&arguments),
        Ok(Command::Lsp(lsp::Command::Lsp(arguments))) => lsp::run(&arguments),
        Ok(Command::Puzzles(command)) => puzzles::main(command),
        Ok(Command::Manual(command)) => manual::main(command, Arguments::command),
        Err(error) => Ok(usage::report(&error)),
    };
    outcome.unwrap_or_else(|failure| failure.report().into())
}

//! The `manual` and `completions` subcommands.

mod blocks;
mod inline;
mod lookup;
mod pager;
mod render;
mod topics;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use topics::TOPICS;

const WRONG_USAGE: u8 = 2;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read the tutorial and the reference, offline
    #[command(after_help = "On a terminal the text is shown by $PAGER, or less. It is wrapped to $COLUMNS, or 80.")]
    Manual {
        /// A page, or a word or option to look up; without one, the pages are listed
        #[arg(index = 1, allow_hyphen_values = true)]
        topic: Option<String>,
        /// Show only the part of the page with this heading
        #[arg(index = 2)]
        section: Vec<String>,
    },
    /// Print a script that completes retina's arguments in a shell
    #[command(after_help = "To use it:
  bash   add to ~/.bashrc:  source <(retina completions bash)
  zsh    add to ~/.zshrc:   source <(retina completions zsh)
  fish   run once:          retina completions fish > ~/.config/fish/completions/retina.fish")]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

/// `interface` builds the description of the whole command line.
pub fn main(command: Command, interface: fn() -> clap::Command) -> ExitCode {
    let written = match command {
        Command::Manual { topic: None, .. } => pager::show(&render::contents()),
        Command::Manual { topic: Some(topic), section } => match lookup::find(&topic, &section) {
            Ok(passages) => pager::show(&render::passages(&passages)),
            Err(advice) => {
                complain(&advice);
                return ExitCode::from(WRONG_USAGE);
            }
        },
        Command::Completions { shell } => io::stdout().write_all(&completions(shell, interface())),
    };
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            complain(&format!("cannot write the output: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn completions(shell: Shell, interface: clap::Command) -> Vec<u8> {
    // Only here are the topics a closed list: `manual` itself also takes headings.
    let names = PossibleValuesParser::new(TOPICS.iter().map(|topic| topic.name));
    let mut interface =
        interface.mut_subcommand("manual", |manual| manual.mut_arg("topic", |topic| topic.value_parser(names)));
    // The generator panics if a write fails, so it is kept away from the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut interface, "retina", &mut script);
    script
}

fn complain(message: &str) {
    // If stderr is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {message}");
}

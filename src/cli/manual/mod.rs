//! The `manual` and `completions` subcommands.

mod blocks;
mod completions;
mod index;
mod inline;
mod lookup;
mod pager;
mod render;
mod section;
mod topics;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueHint;
use clap_complete::Shell;

use super::failure::Failure;
use super::message;

const WRONG_USAGE: u8 = 2;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read the tutorial and the reference, offline
    #[command(after_help = "On a terminal the text is shown by the shell command $PAGER, or less.\n\
        It is wrapped to $COLUMNS, or 80.")]
    Manual {
        /// A page, or a word, symbol or option to look up; without one, the pages are listed
        #[arg(index = 1, allow_hyphen_values = true)]
        topic: Option<String>,
        /// Show only the part of the page with this heading
        #[arg(index = 2, allow_hyphen_values = true)]
        section: Vec<String>,
        /// Write a man page for each command into this folder
        #[arg(long, value_name = "FOLDER", conflicts_with = "topic", value_hint = ValueHint::DirPath)]
        man_pages: Option<PathBuf>,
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
pub fn main(command: Command, interface: fn() -> clap::Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Manual { man_pages: Some(folder), .. } => write_man_pages(interface(), &folder)?,
        Command::Manual { topic: None, .. } => pager::show(&render::contents())?,
        Command::Manual { topic: Some(topic), section, .. } => match lookup::find(&topic, &section) {
            Ok(passages) => pager::show(&render::passages(&passages))?,
            Err(lookup::NotFound { problem, advice }) => {
                message::error(&problem, None);
                message::print(advice.trim_end());
                return Ok(WRONG_USAGE.into());
            }
        },
        Command::Completions { shell } => io::stdout().write_all(completions::script(shell, interface()).as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn write_man_pages(interface: clap::Command, folder: &Path) -> Result<(), Failure> {
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(interface, folder));
    written.map_err(|error| Failure::Run(format!("cannot write man pages to {}: {error}", message::printable(folder))))
}

//! `retina lsp`. What it knows about a program comes from `retina::inspect`; this is the protocol around that.

mod cases;
mod client;
mod document;
mod findings;
mod golf;
mod lookup;
mod requests;
mod server;
mod text;
mod views;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use retina::Dialect;

use super::failure::Failure;
use super::message;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Serve an editor, as a language server on stdin and stdout
    Lsp(Arguments),
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Be the server even where a file is named `lsp`, which `retina lsp` alone would run
    #[arg(long)]
    stdio: bool,
    /// How the server starts the process that runs a program's cases
    #[arg(long, hide = true)]
    cases_of: Option<PathBuf>,
    #[arg(long, hide = true, requires = "cases_of")]
    dialect: Option<Dialect>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    if let Some(program) = &arguments.cases_of {
        return cases::run(program, arguments.dialect).map(|()| ExitCode::SUCCESS);
    }
    if io::stdin().is_terminal() {
        message::note("this waits for an editor to talk to it; `retina manual editors` shows the set-up");
    }
    server::serve()
}

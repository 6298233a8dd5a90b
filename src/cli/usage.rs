//! Parsing arguments, and answering wrong usage, `--help` and `--version`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use super::message;

/// Parses the words after the command's name. Those that an error quotes have their control characters escaped.
pub fn parse<P: Parser>(words: &[OsString]) -> Result<P, clap::Error> {
    let name = || std::iter::once(OsString::from("retina"));
    P::try_parse_from(name().chain(words.iter().cloned())).map_err(|error| {
        let escaped: Vec<OsString> = words.iter().map(|word| message::printable(word).into()).collect();
        if escaped == words { error } else { P::try_parse_from(name().chain(escaped)).err().unwrap_or(error) }
    })
}

pub fn report(error: &clap::Error) -> ExitCode {
    let text = |colour| if colour { error.render().ansi().to_string() } else { error.render().to_string() };
    if error.use_stderr() {
        message::print(text(message::has_colour(&io::stderr())).trim_end());
        return ExitCode::from(2);
    }
    let mut stdout = io::stdout();
    match stdout.write_all(text(message::has_colour(&stdout)).as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            message::error(&format!("cannot write the output: {error}"), None);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

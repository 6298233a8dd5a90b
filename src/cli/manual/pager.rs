//! Shows a long text: through a pager on a terminal, and as it is anywhere else.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::{Child, Command, Stdio};

use anstream::{AutoStream, ColorChoice};

/// Quit if the text fits, keep colours, leave the text on the screen, and quit on Ctrl-C as we do.
const LESS_OPTIONS: &str = "-FRXK";
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };
/// The statuses by which a shell says that it could not run a command, or not find it.
const NOT_STARTED: [i32; 2] = [126, 127];

/// The colour codes in `text` are dropped where they are not wanted.
pub fn show(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    let text = match AutoStream::choice(&stdout) {
        ColorChoice::Never => &anstream::adapter::strip_str(text).to_string(),
        _ => text,
    };
    if let Some(mut pager) = stdout.is_terminal().then(start_pager).flatten() {
        let written = pager.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(text.as_bytes()));
        if !pager.wait()?.code().is_some_and(|status| NOT_STARTED.contains(&status)) {
            return written;
        }
    }
    stdout.write_all(text.as_bytes())
}

/// `PAGER` is a command for the shell, as it is for `man`. Gives nothing if it is blank, or unset and less is missing.
fn start_pager() -> Option<Child> {
    let mut pager = Command::new("less");
    if let Some(command) = env::var_os("PAGER") {
        if command.as_encoded_bytes().trim_ascii().is_empty() {
            return None;
        }
        pager = Command::new(SHELL[0]);
        pager.arg(SHELL[1]).arg(command);
    }
    let options = format!("{LESS_OPTIONS} {}", env::var("LESS").unwrap_or_default());
    pager.env("LESS", options).stdin(Stdio::piped()).spawn().ok()
}

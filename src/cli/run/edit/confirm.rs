//! `--confirm`: asks about each hunk, on the terminal.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;

use super::diff::{Diff, Look};
use crate::cli::message;

const CHOICES: &str = "[y]es, [n]o, [a]ll, [q]uit";
const HELP: &str = "\
y  make this change
n  leave this out
a  make this and all later changes, in all files
q  make only the changes accepted so far, and stop";

/// Whether all remaining hunks of all files are accepted, once the user has said `all` or `quit`.
static FINAL_ANSWER: OnceLock<bool> = OnceLock::new();

pub fn has_user_quit() -> bool {
    FINAL_ANSWER.get() == Some(&false)
}

/// Tells of each hunk whether it is accepted.
pub fn ask(path: &Path, diff: &Diff<'_>) -> io::Result<Vec<bool>> {
    let (mut screen, look): (Box<dyn Write>, _) = match io::stdout().is_terminal() {
        true => (Box::new(io::stdout()), Look::of(&io::stdout())),
        false => (Box::new(io::stderr()), Look::of(&io::stderr())),
    };
    let (name, count) = (message::printable(path), diff.hunk_count());
    let ask_about = |index: usize| {
        if let Some(&answer) = FINAL_ANSWER.get() {
            return Ok(answer);
        }
        writeln!(screen, "\n--- {name}")?;
        diff.print_hunk(index, look, &mut screen)?;
        answer(&format!("Make change {} of {count} in {name}? {CHOICES}: ", index + 1), &mut screen)
    };
    (0..count).map(ask_about).collect()
}

fn answer(question: &str, screen: &mut dyn Write) -> io::Result<bool> {
    loop {
        screen.write_all(question.as_bytes()).and_then(|()| screen.flush())?;
        let mut line = Vec::new();
        // The end of the input, which is Ctrl-D, is taken as `quit`.
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            line.push(b'q');
            writeln!(screen)?;
        }
        match &line.trim_ascii().to_ascii_lowercase()[..] {
            b"y" | b"yes" => return Ok(true),
            b"n" | b"no" => return Ok(false),
            b"a" | b"all" => return Ok(*FINAL_ANSWER.get_or_init(|| true)),
            b"q" | b"quit" => return Ok(*FINAL_ANSWER.get_or_init(|| false)),
            _ => writeln!(screen, "{HELP}")?,
        }
    }
}

//! A pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use super::Outcome;

/// Runs a command with all three streams on a terminal, and types into it. Its `stdout` is what the screen shows.
pub fn on_a_terminal(command: Command, typed: &str) -> Outcome {
    let ((mut child, mut master), mut shown) = (start_on_a_terminal(command), Vec::new());
    master.write_all(typed.as_bytes()).unwrap();
    // A terminal that nobody holds open ends in an error.
    _ = master.read_to_end(&mut shown);
    let stdout = String::from_utf8_lossy(&shown).replace("\r\n", "\n");
    Outcome { status: child.wait().unwrap().code(), stdout, stdout_bytes: shown, stderr: String::new() }
}

/// Gives the terminal's other end, which is both its keyboard and its screen.
pub fn start_on_a_terminal(mut command: Command) -> (Child, File) {
    // `OpenptFlags` has no name for this on macOS.
    let close_on_exec = OpenptFlags::from_bits_retain(rustix::fs::OFlags::CLOEXEC.bits());
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | close_on_exec).unwrap();
    pty::unlockpt(&master).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap();
    let terminal = || rustix::fs::open(&*name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    (command.stdin(terminal()).stdout(terminal()).stderr(terminal()).spawn().unwrap(), master.into())
}

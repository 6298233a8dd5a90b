use std::process::Command;

pub fn retina(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_retina"));
    command.args(arguments).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command
}

pub fn stdout_of(command: &mut Command) -> String {
    let run = command.output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{command:?}: {run:?}");
    String::from_utf8(run.stdout).unwrap()
}

pub fn manual(words: &[&str]) -> String {
    stdout_of(retina(&["manual"]).args(words))
}

pub fn refusal(words: &[&str]) -> String {
    let run = retina(&["manual"]).args(words).output().unwrap();
    assert_eq!((run.status.code(), run.stdout.len()), (Some(2), 0), "{run:?}");
    String::from_utf8(run.stderr).unwrap()
}

/// The heading of each section that some words lead to.
pub fn headings(words: &[&str]) -> Vec<String> {
    let shown = manual(words);
    let passages = shown.split("\nFrom the page [").enumerate();
    let mut headings: Vec<_> =
        passages.filter_map(|(i, text)| text.lines().nth(2 * i.min(1))).map(Into::into).collect();
    headings.retain(|line: &String| !line.starts_with("To follow"));
    headings
}

/// Runs a command with all three streams on a terminal, types into it, and returns what the screen shows.
#[cfg(unix)]
pub fn on_a_terminal(mut command: Command, typed: &str) -> String {
    use std::io::{Read, Write};

    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{self, OpenptFlags};

    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&master).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap();
    let terminal = || rustix::fs::open(&*name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    let mut child = command.stdin(terminal()).stdout(terminal()).stderr(terminal()).spawn().unwrap();
    drop(command);
    let (mut master, mut shown) = (std::fs::File::from(master), Vec::new());
    master.write_all(typed.as_bytes()).unwrap();
    // A terminal that nobody holds open ends in an error.
    _ = master.read_to_end(&mut shown);
    let shown = String::from_utf8_lossy(&shown).replace("\r\n", "\n");
    assert!(child.wait().unwrap().success(), "{shown}");
    shown
}

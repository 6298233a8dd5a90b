//! `console` blocks: `$ ` commands, each followed by its stdout and stderr together.
//!
//! One bash runs all of a page's commands, in a scratch folder with a copy of `programs/`. A command goes on for as
//! many lines as bash needs. A missing final newline is ignored, and a line `...` stands for any number of lines.

use std::fs;
use std::process::{Command, Stdio};

use crate::common::search_path;
use crate::docs::page::{Page, root};

/// Ends an example that has come to loop for ever.
const PREAMBLE: &str = "ulimit -t 120\ncp -R \"$1\" programs\nprinted=$2\n";

struct Step {
    line: usize,
    command: String,
    shown: Vec<String>,
}

/// Runs the page's commands, and describes each that prints something else than is shown.
pub fn faults(page: &Page) -> Vec<String> {
    let steps = steps(page);
    let describe = |(step, printed): (&Step, String)| {
        let Step { line, command, shown } = step;
        (!agrees(shown, &printed.split_terminator('\n').collect::<Vec<_>>())).then(|| {
            format!("{}: $ {command}\n--- shown\n{}\n--- printed\n{printed}", page.place(*line), shown.join("\n"))
        })
    };
    steps.iter().zip(run(&steps)).filter_map(describe).collect()
}

fn steps(page: &Page) -> Vec<Step> {
    let mut steps = Vec::new();
    for fence in page.fences.iter().filter(|fence| fence.tag == "console") {
        let mut lines = (fence.first_line..).zip(&fence.lines).peekable();
        while let Some((line, text)) = lines.next() {
            let place = page.place(line);
            let mut command = text.strip_prefix("$ ").unwrap_or_else(|| panic!("{place}: no `$ `")).to_owned();
            while !is_complete(&command) {
                command.push('\n');
                command += lines.next().unwrap_or_else(|| panic!("{place}: bash cannot read this command")).1;
            }
            let shown = std::iter::from_fn(|| lines.next_if(|(_, text)| !text.starts_with("$ ")));
            steps.push(Step { line, command, shown: shown.map(|(_, text)| text.clone()).collect() });
        }
    }
    steps
}

/// An open quote, pipe or here-document swallows the closing brace, so that bash finds a syntax error.
fn is_complete(command: &str) -> bool {
    Command::new("bash").args(["-n", "-c", &format!("{{ {command}\n}}")]).output().unwrap().status.success()
}

/// What each command printed.
fn run(steps: &[Step]) -> Vec<String> {
    let (scratch, printed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let commands = steps.iter().map(|step| format!("{{ {}\n}} >\"$printed/{}\" 2>&1\n", step.command, step.line));
    let script = PREAMBLE.to_owned() + &commands.collect::<String>();
    let mut bash = Command::new("bash");
    bash.args(["-c", &script, "bash"]).arg(root().join("programs")).arg(printed.path());
    bash.current_dir(scratch.path()).env("PATH", search_path()).env("NO_COLOR", "1").env_remove("COLUMNS");
    // The settings of whoever runs the tests would change what git does.
    bash.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    bash.stdin(Stdio::null()).status().unwrap();
    let read = |step: &Step| fs::read(printed.path().join(step.line.to_string())).unwrap_or(b"(never run)".to_vec());
    steps.iter().map(|step| String::from_utf8_lossy(&read(step)).into_owned()).collect()
}

fn agrees(shown: &[impl AsRef<str>], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line.as_ref() == "..." => (0..=printed.len()).any(|skip| agrees(rest, &printed[skip..])),
        Some((line, rest)) => printed.first() == Some(&line.as_ref()) && agrees(rest, &printed[1..]),
    }
}

#[test]
fn only_an_ellipsis_excuses_a_line() {
    assert!(agrees(&["a", "...", "d", "..."], &["a", "b", "c", "d"]));
    assert!(!agrees(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!agrees(&["a", "b"], &["a"]));
    assert!(!agrees(&["a"], &["a "]));
}

#[test]
fn a_command_goes_on_until_bash_can_read_it() {
    for open in ["cat <<'END'\na", "echo 'a", "echo a |", "echo a \\", "for a in b; do"] {
        assert!(!is_complete(open), "{open}");
    }
    for complete in ["cat <<'END'\n`\nEND", "echo a # it's a comment", "echo a \\\n b"] {
        assert!(is_complete(complete), "{complete}");
    }
}

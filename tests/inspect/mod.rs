//! `check`, `explain`, `--trace` and `--profile`, through the real binary.

use retina_regex::testing::cases;

mod check;
mod editor;
mod explain;
mod fixes;
mod profile;
mod robustness;
mod slips;
mod trace;

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

const OLD: &str = "--dialect=0.8.2";

#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_retina"))
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs `retina ARGUMENTS... p.ret`, with the program in that file.
fn retina(arguments: &[&str], program: &str, input: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.ret"), program).unwrap();
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    outcome(command().current_dir(&folder).args(arguments).arg("p.ret").stdin(stdin))
}

/// Checks many programs in one process, and gives the diagnostics of each.
fn diagnostics(flags: &[&str], programs: &[&str]) -> Vec<Vec<Value>> {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..programs.len()).map(|index| index.to_string()).collect();
    names.iter().zip(programs).for_each(|(name, program)| std::fs::write(folder.path().join(name), program).unwrap());
    let report = outcome(command().current_dir(&folder).args(["check", "--json"]).args(flags).args(&names)).json();
    let mut found = vec![Vec::new(); programs.len()];
    for diagnostic in report["diagnostics"].as_array().unwrap() {
        found[diagnostic["file"].as_str().unwrap().parse::<usize>().unwrap()].push(diagnostic.clone());
    }
    found
}

/// Each row is a program and its diagnostics, as `code line:column`.
#[track_caller]
fn assert_finds(flags: &[&str], table: &[(&str, &str)]) {
    let programs: Vec<&str> = table.iter().map(|row| row.0).collect();
    let describe = |found: &Value| format!("{} {}:{}", found["code"].as_str().unwrap(), found["line"], found["column"]);
    let mut faults = String::new();
    for (found, (program, expected)) in diagnostics(flags, &programs).iter().zip(table) {
        let found = found.iter().map(describe).collect::<Vec<_>>().join(", ");
        if found != *expected {
            faults += &format!("{program:?} gives {found:?}, not {expected:?}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

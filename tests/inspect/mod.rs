//! `check`, `explain`, `--trace` and `--profile`, through the real binary.

use retina_regex::testing::cases;

mod check;
mod editor;
mod explain;
mod fixes;
mod fixing;
mod narrowing;
mod pieces;
mod profile;
mod robustness;
mod slips;
mod trace;

use serde_json::Value;

use crate::common::{Folder, Outcome};

const OLD: &str = "--dialect=0.8.2";

/// Runs `retina ARGUMENTS... p.ret`, with the program in that file.
fn retina(arguments: &[&str], program: &str, input: &str) -> Outcome {
    Folder::new().with("p.ret", program).run(&[arguments, &["p.ret"]].concat(), input)
}

/// Checks many programs in one process, and gives the diagnostics of each.
fn diagnostics(flags: &[&str], programs: &[&str]) -> Vec<Vec<Value>> {
    let names: Vec<String> = (0..programs.len()).map(|index| index.to_string()).collect();
    let folder = names.iter().zip(programs).fold(Folder::new(), |folder, (name, program)| folder.with(name, program));
    let report = Outcome::of(folder.command(&["check", "--json"]).args(flags).args(&names), "").json();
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

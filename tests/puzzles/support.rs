use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::{Outcome, retina};

/// The binary with arguments split at spaces, to be run from the repository's root.
pub fn command(arguments: &str) -> Command {
    let mut command = retina(&arguments.split_whitespace().collect::<Vec<_>>());
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    Outcome::of(&mut command(arguments), input)
}

#[track_caller]
pub fn stdout(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let outcome = run(arguments, input);
    assert_eq!(outcome.status, Some(0), "{arguments}: {}{}", outcome.stdout, outcome.stderr);
    outcome.stdout
}

#[track_caller]
pub fn solve(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&stdout(&format!("solve {arguments} --json"), input)).unwrap()
}

#[track_caller]
pub fn assert_rejected(arguments: &str, input: impl AsRef<[u8]>, status: i32, mention: &str) {
    let outcome = run(arguments, input);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(status), ""), "{arguments}: {}", outcome.stderr);
    assert!(outcome.stderr.contains(mention), "{arguments}: {}", outcome.stderr);
}

/// Each set of flags is wrong usage, and the message names the last of them.
#[track_caller]
pub fn assert_flags_rejected(puzzle: &str, flag_sets: &[&str]) {
    for flags in flag_sets {
        let last_flag = flags.split(' ').rfind(|word| word.starts_with("--")).unwrap();
        assert_rejected(&format!("solve {puzzle} {flags}"), "1", 2, last_flag);
    }
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// An ASCII text as various editors and systems would save it.
pub fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        format!("{text}\n").into(),
        format!("\n{}\n\n \n", text.replace('\n', "\n\n")).into(),
        text.replace('\n', " \t\r\n  ").into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

use std::process::Command;

use crate::common::{Outcome, retina};

pub fn stdout_of(command: &mut Command) -> String {
    let run = Outcome::of(command, "");
    assert_eq!(run.exits(0).stderr, "", "{command:?}");
    run.stdout
}

pub fn manual(words: &[&str]) -> String {
    stdout_of(retina(&["manual"]).args(words))
}

pub fn refusal(words: &[&str]) -> String {
    Outcome::of(retina(&["manual"]).args(words), "").exits(2).prints("").stderr.clone()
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

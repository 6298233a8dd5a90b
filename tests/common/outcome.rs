//! What came of running a command, and the checks on it.

use std::io::{Seek, Write};
use std::process::{Command, Output};

use serde_json::Value;

#[derive(Debug)]
pub struct Outcome {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// With U+FFFD for what is not UTF-8.
    pub stdout: String,
    pub stdout_bytes: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let (text, stderr) = (String::from_utf8_lossy(&stdout).into(), String::from_utf8(stderr).unwrap());
        Self { status: status.code(), stdout: text, stdout_bytes: stdout, stderr }
    }
}

impl Outcome {
    /// Runs the command to its end, with this on stdin.
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).unwrap();
        stdin.rewind().unwrap();
        command.stdin(stdin).output().unwrap().into()
    }

    /// Succeeded, with this output and no message.
    #[track_caller]
    pub fn gives(&self, stdout: impl AsRef<[u8]>) {
        assert_eq!(self.exits(0).prints(stdout).stderr, "");
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// The output is exactly this.
    #[track_caller]
    pub fn prints(&self, stdout: impl AsRef<[u8]>) -> &Self {
        assert_same(&self.stdout_bytes, stdout.as_ref(), &self.stderr);
        self
    }

    /// The messages hold each of these parts, and no control character but LF.
    #[track_caller]
    pub fn says(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.stderr.contains(part), "no `{part}` in:\n{}", self.stderr);
        }
        assert!(!self.stderr.contains(|c: char| c.is_control() && c != '\n'), "{:?}", self.stderr);
        self
    }

    /// The output holds this part.
    #[track_caller]
    pub fn shows(&self, part: &str) -> &Self {
        assert!(self.stdout.contains(part), "no {part:?} in\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn has_no_controls(&self) -> &Self {
        let is_raw = |character: char| character.is_control() && character != '\n';
        assert!(!self.stdout.contains(is_raw) && !self.stderr.contains(is_raw), "{self:?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }
}

#[track_caller]
pub fn assert_same(found: &[u8], expected: &[u8], context: &str) {
    let start = |bytes: &[u8]| bytes[..bytes.len().min(400)].escape_ascii().to_string();
    assert!(found == expected, "found `{}`, expected `{}`\n{context}", start(found), start(expected));
}

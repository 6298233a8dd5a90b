//! A scratch folder to run the binary in.

use std::ffi::OsStr;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

pub const RETINA: &str = env!("CARGO_BIN_EXE_retina");

/// Arguments for a program that prints its input.
pub const IDENTITY: [&str; 4] = ["-e", "^", "-e", ""];

/// A program line that prints a line for ever.
pub const ENDLESS_PRINTING: &str = "/^/+\\K`y";

/// A program line that prints nothing and never ends.
pub const ENDLESS_SILENCE: &str = "/^/+K`y";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    pub fn holds(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        assert_same(&fs::read(self.path(name)).unwrap(), content.as_ref(), name);
        self
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(RETINA);
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Outcome {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).unwrap();
        stdin.rewind().unwrap();
        self.command(arguments).stdin(stdin).output().unwrap().into()
    }

    /// Starts the binary with a pipe for each stream.
    pub fn spawn(&self, arguments: &[&str]) -> Child {
        self.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs shell commands, with `retina` on the path.
    pub fn shell(&self, script: &str) -> Outcome {
        let path = format!("{}:{}", Path::new(RETINA).parent().unwrap().display(), std::env::var("PATH").unwrap());
        Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(self.0.path()).output().unwrap().into()
    }
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    Folder::new().run(arguments, input)
}

pub fn with_identity<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&IDENTITY, arguments].concat()
}

pub fn utf16(text: &str, write: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(write).collect()
}

pub fn utf32(text: &str, write: fn(u32) -> [u8; 4]) -> Vec<u8> {
    text.chars().map(u32::from).flat_map(write).collect()
}

/// The text in each encoding that has a byte order mark, with that mark.
pub fn marked_forms(text: &str) -> [Vec<u8>; 5] {
    let text = format!("\u{FEFF}{text}");
    [
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        utf32(&text, u32::to_le_bytes),
        utf32(&text, u32::to_be_bytes),
        text.into_bytes(),
    ]
}

pub fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[track_caller]
fn assert_same(found: &[u8], expected: &[u8], context: &str) {
    let start = |bytes: &[u8]| bytes[..bytes.len().min(400)].escape_ascii().to_string();
    assert!(found == expected, "found `{}`, expected `{}`\n{context}", start(found), start(expected));
}

pub struct Outcome {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }
}

impl Outcome {
    /// Succeeded, with this output and no message.
    #[track_caller]
    pub fn gives(&self, stdout: impl AsRef<[u8]>) {
        assert_eq!(self.exits(0).prints(stdout).stderr, "");
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(&self, stdout: impl AsRef<[u8]>) -> &Self {
        assert_same(&self.stdout, stdout.as_ref(), &self.stderr);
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
}

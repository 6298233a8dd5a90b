use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const RETINA: &str = env!("CARGO_BIN_EXE_retina");
pub const IDENTITY: &str = "^\n";
pub const SUM: &str = "\\d+\n*\n_";

/// A scratch folder to run the binary in.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, content)| fs::write(folder.path(name), content).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        run_in(self.0.path(), arguments)
    }
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Outcome {
    let output = Command::new(RETINA).args(arguments).current_dir(folder).stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn ends(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(&self, part: &str) -> &Self {
        assert!(self.stdout.contains(part), "no {part:?} in\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.stderr.contains(part), "no {part:?} in\n{}", self.stderr);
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

/// Texts of the characters that formats trip over.
pub fn awkward_texts(count: usize) -> impl Iterator<Item = String> {
    let alphabet: Vec<char> =
        "ab \n\n\r\t\0\x1b\x7f\u{85}\"\"''\\#=[]<&`¶ÿ\u{2028}\u{feff}\u{fffd}😀".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| {
        let few = [0; 3].map(|_| *random.choice(&alphabet).unwrap());
        (0..random.usize(..9)).map(|_| random.choice(few).unwrap()).collect()
    })
}

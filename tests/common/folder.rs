//! The binary, and a scratch folder to run it in.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::outcome::{Outcome, assert_same};

/// Under an emulator, `RETINA_UNDER_TEST` names a script `retina` that starts the binary in it.
pub const RETINA: &str = match option_env!("RETINA_UNDER_TEST") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_retina"),
};

/// The binary, without the variables that would change how its output looks.
pub fn retina(arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(RETINA);
    command.args(arguments).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command
}

/// Starts the binary with a pipe for each stream.
pub fn spawn(arguments: &[&str]) -> Child {
    piped(retina(arguments))
}

fn piped(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A `PATH` on which a shell finds the binary.
pub fn search_path() -> String {
    format!("{}:{}", Path::new(RETINA).parent().unwrap().display(), std::env::var("PATH").unwrap())
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        files.iter().fold(Self::new(), |folder, (name, content)| folder.with(name, content))
    }

    /// Adds a file, and the folders that lead to it.
    pub fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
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
        let mut command = retina(arguments);
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(&mut self.command(arguments), input)
    }

    /// The folder has to outlive the process.
    pub fn spawn(&self, arguments: &[&str]) -> Child {
        piped(self.command(arguments))
    }

    /// Runs shell commands, with `retina` on the path.
    pub fn shell(&self, script: &str) -> Outcome {
        Outcome::of(Command::new("sh").args(["-c", script]).env("PATH", search_path()).current_dir(self.0.path()), "")
    }
}

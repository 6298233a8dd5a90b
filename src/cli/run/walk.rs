//! Finds the files in a folder as ripgrep does.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::overrides::{Override, OverrideBuilder};
use ignore::{DirEntry, WalkBuilder, WalkState};

use super::flags::Flags;
use super::status;
use crate::cli::message;

/// The `--glob` options, which are relative to the current folder.
pub fn globs(patterns: &[String]) -> Result<Override, ignore::Error> {
    if patterns.is_empty() {
        return Ok(Override::empty());
    }
    let mut builder = OverrideBuilder::new(std::env::current_dir()?);
    patterns.iter().try_for_each(|pattern| builder.add(pattern).map(drop))?;
    builder.build()
}

/// The regular files, sorted by the bytes of their paths. What cannot be read is reported.
pub fn files_in(folder: &Path, flags: &Flags, globs: &Override) -> Vec<PathBuf> {
    let (globs, backup_suffix) = (globs.clone(), flags.backup.clone());
    // As ripgrep's overrides, a glob such as `*` would bring back what is hidden or ignored, and `.git` with it.
    let is_wanted = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let is_backup = !is_folder && backup_suffix.as_ref().is_some_and(|it| is_backup(entry.file_name(), it));
        !is_backup && !globs.matched(entry.path(), is_folder).is_ignore()
    };
    let mut builder = WalkBuilder::new(folder);
    builder.add_custom_ignore_filename(".rgignore").skip_stdout(true).filter_entry(is_wanted);
    let (sender, entries) = mpsc::channel();
    builder.threads(flags.thread_count()).build_parallel().run(|| {
        Box::new(|entry| {
            if entry.as_ref().map_or(true, |entry| entry.file_type().is_some_and(|kind| kind.is_file())) {
                _ = sender.send(entry.map(|entry| without_dot(entry.into_path())));
            }
            WalkState::Continue
        })
    });
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for entry in entries.try_iter() {
        match entry {
            Ok(path) => files.push(path),
            Err(error) => errors.push(message::printable(error.to_string())),
        }
    }
    errors.sort();
    for error in errors {
        message::error(&format!("cannot read {error}"), None);
        status::note_failure();
    }
    files.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    files
}

fn is_backup(name: &OsStr, suffix: &str) -> bool {
    let name = name.to_string_lossy();
    let unnumbered = name.rsplit_once('.').filter(|(_, number)| number.parse::<u64>().is_ok());
    name.ends_with(suffix) || unnumbered.is_some_and(|(start, _)| start.ends_with(suffix))
}

/// `git apply` refuses a path that starts with `./`.
fn without_dot(path: PathBuf) -> PathBuf {
    path.strip_prefix(".").map(Path::to_owned).unwrap_or(path)
}

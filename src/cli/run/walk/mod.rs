//! Finds the files in a folder as ripgrep does.

mod globs;
mod repository;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::{fs, io};

pub use globs::Globs;
use ignore::{DirEntry, WalkBuilder};

use super::flags::Flags;
use super::status;
use crate::cli::message;

/// It takes no thread, since the crate's parallel walk ends the process where one cannot start.
pub struct Walk<'a> {
    flags: &'a Flags,
    globs: &'a Globs,
    globs_left_out: Arc<AtomicBool>,
}

impl<'a> Walk<'a> {
    pub fn new(flags: &'a Flags, globs: &'a Globs) -> Self {
        Self { flags, globs, globs_left_out: Arc::default() }
    }

    /// The regular files, sorted by the bytes of their paths. What cannot be read is reported.
    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        // The rules of a repository are relative to its top, which only a full path is sure to hold.
        let root = Root { given: folder.to_owned(), full: fs::canonicalize(folder).unwrap_or(folder.to_owned()) };
        if repository::is_in_store(&root.full) {
            let text = format!("cannot walk {}: it belongs to a version control system", message::printable(folder));
            message::error(&text, Some("to work on a file in there, name that file"));
            status::note_failure();
            return Vec::new();
        }
        let (mut files, mut unreadable, mut bad_rules) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        // Each repository inside has a configuration of its own, and so a walk of its own.
        let (later, starts) = mpsc::channel();
        for start in std::iter::once(root.full.clone()).chain(starts.try_iter()) {
            let (mut builder, bad_rule) = self.with_ignore_rules(&start);
            bad_rules.extend(bad_rule.map(|error| root.message(&error)));
            for entry in builder.filter_entry(self.filter(root.clone(), later.clone())).build() {
                match entry {
                    Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => files.push(root.name(&entry)),
                    Ok(entry) => bad_rules.extend(entry.error().map(|error| root.message(error))),
                    Err(error) if is_bad_rule(&error) => _ = bad_rules.insert(root.message(&error)),
                    Err(error) => _ = unreadable.insert(root.message(&error)),
                }
            }
        }
        for rule in bad_rules.iter().flat_map(|rules| rules.lines()).filter(|_| self.flags.warns()) {
            let rule = message::printable(rule);
            message::warning(&format!("an ignore rule cannot be read, so it skips no file: {rule}"), None);
        }
        for error in unreadable {
            message::error(&format!("cannot read {}", message::printable(error)), None);
            status::note_failure();
        }
        files.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        files
    }

    /// Says why these folders had no file.
    pub fn explain_emptiness(&self, folders: &[PathBuf]) {
        let is_empty = |folder: &PathBuf| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        let (reason, help) = if self.globs_left_out.load(Ordering::Relaxed) {
            ("the globs leave none", Some("a glob with a `/` in it starts at the current folder"))
        } else if folders.iter().all(is_empty) {
            ("there is none", None)
        } else {
            (
                "`-r` found none that it does not skip",
                Some("`--hidden` and `--no-ignore` take more; a symlink has to be named"),
            )
        };
        message::warning(&format!("no file is read, since {reason}"), help);
    }

    /// Also gives what is wrong with the rules that git's configuration names.
    fn with_ignore_rules(&self, start: &Path) -> (WalkBuilder, Option<ignore::Error>) {
        let mut builder = WalkBuilder::new(start);
        builder.standard_filters(!self.flags.no_ignore).hidden(!self.flags.hidden).skip_stdout(true);
        if self.flags.no_ignore {
            return (builder, None);
        }
        builder.add_custom_ignore_filename(".rgignore");
        let Some(top) = start.ancestors().find(|it| repository::is_work_tree(it)) else { return (builder, None) };
        let excludes = repository::excludes_file(top);
        builder.current_dir(top).git_global(excludes.is_none());
        let error = excludes.filter(|file| file.is_file()).and_then(|file| builder.add_ignore(file));
        (builder, error)
    }

    /// Decides on what the ignore rules have let through. The globs are no overrides as in ripgrep, or `*` would bring
    /// back what is hidden or ignored.
    fn filter(&self, root: Root, later: mpsc::Sender<PathBuf>) -> impl Fn(&DirEntry) -> bool + use<> {
        let (globs, left_out, suffix) = (self.globs.clone(), self.globs_left_out.clone(), self.flags.backup.clone());
        move |entry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let is_backup = !is_folder && suffix.as_ref().is_some_and(|suffix| is_backup(entry.file_name(), suffix));
            if is_backup || repository::is_store(entry.path(), is_folder) {
                return false;
            }
            if globs.leave_out(&root.given, &root.name(entry), is_folder) {
                left_out.store(true, Ordering::Relaxed);
                return false;
            }
            let is_repository = is_folder && repository::is_work_tree(entry.path());
            !(is_repository && later.send(entry.path().to_owned()).is_ok())
        }
    }
}

/// The folder of a walk, as the user named it and as it is walked.
#[derive(Clone)]
struct Root {
    given: PathBuf,
    full: PathBuf,
}

impl Root {
    fn name(&self, entry: &DirEntry) -> PathBuf {
        self.with(entry.path().strip_prefix(&self.full).unwrap_or(entry.path()))
    }

    /// `git apply` refuses a path that starts with `./`.
    fn with(&self, inner: &Path) -> PathBuf {
        self.given.strip_prefix(".").unwrap_or(&self.given).join(inner)
    }

    fn message(&self, error: &ignore::Error) -> String {
        let (full, given) = (format!("{}{MAIN_SEPARATOR}", self.full.display()), self.with("".as_ref()));
        error.to_string().replace(&full, &given.to_string_lossy())
    }
}

fn is_bad_rule(error: &ignore::Error) -> bool {
    error.io_error().is_none_or(|cause| cause.kind() == io::ErrorKind::InvalidData)
}

fn is_backup(name: &OsStr, suffix: &str) -> bool {
    let name = name.to_string_lossy();
    let unnumbered = name.rsplit_once('.').filter(|(_, number)| number.parse::<u64>().is_ok());
    name.ends_with(suffix) || unnumbered.is_some_and(|(start, _)| start.ends_with(suffix))
}

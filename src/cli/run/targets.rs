//! Which inputs a command line means, and in what order.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::load::Loaded;
use super::status;
use super::walk::Walk;
use crate::cli::{message, source, wildcards};

#[derive(Clone)]
pub enum Target {
    /// There is no FILE. A terminal then counts as empty.
    Stdin,
    /// The input that came with `--link`.
    Linked(String),
    /// A FILE, which may be `-`.
    Named(PathBuf),
    /// A regular file in a folder that `--recursive` walked.
    Found(PathBuf),
}

impl Target {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(path) | Self::Found(path) => Some(path),
            Self::Stdin | Self::Linked(_) => None,
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::Linked(_) => "the link's input".to_owned(),
            Self::Named(path) => source::name_of(path),
            Self::Found(path) => message::printable(path),
        }
    }
}

/// The whole list is made first, so that a walk never meets what an edit has written.
pub fn list(loaded: &Loaded) -> Vec<Target> {
    let flags = &loaded.flags;
    let mut files = wildcards::expand(flags.files());
    if files.is_empty() {
        if !flags.recursive {
            return vec![loaded.linked_input.clone().map_or(Target::Stdin, Target::Linked)];
        }
        files.push(".".into());
    }
    let program = flags.program().filter(|_| flags.recursive).and_then(|path| fs::canonicalize(path).ok());
    // A file is edited once, by whatever names it is reached.
    let mut seen = (flags.edits() && files.len() > 1).then(HashSet::<OsString>::new);
    let (mut targets, walk) = (Vec::new(), Walk::new(flags, &loaded.globs));
    for file in &files {
        let canonical = (seen.is_some() || program.is_some()).then(|| fs::canonicalize(file).ok()).flatten();
        let mut is_new =
            |path: Option<PathBuf>| seen.as_mut().zip(path).is_none_or(|(seen, it)| seen.insert(it.into()));
        if !flags.recursive || source::is_stdin(file) || !file.is_dir() {
            targets.extend(is_new(canonical).then(|| Target::Named(file.to_owned())));
            continue;
        }
        for path in walk.files_in(file) {
            let inner = || path.strip_prefix(file).unwrap_or(&path);
            let canonical = canonical.as_ref().map(|folder| folder.join(inner()));
            if (program.is_none() || canonical != program) && is_new(canonical) {
                targets.push(Target::Found(path));
            }
        }
    }
    if targets.is_empty() && flags.warns() && !status::has_failed() {
        walk.explain_emptiness(&files);
    }
    targets
}

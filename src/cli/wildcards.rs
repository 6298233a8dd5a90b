//! `*` and `?` in lists of files, which the shells of Windows leave to the program.
//!
//! No other argument is expanded, so the regex of `-e a*` stays one.

use std::path::{Path, PathBuf};

#[cfg(not(windows))]
pub fn expand(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().map(|path| path.as_ref().to_owned()).collect()
}

/// A pattern that matches nothing stays, and fails where it is read.
#[cfg(windows)]
pub fn expand(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<PathBuf> {
    let matches_or_itself = |pattern: &Path| match matches(pattern) {
        Some(found) if !found.is_empty() => found,
        found => {
            if found.is_some() {
                super::message::note(&format!("no file matches {}", super::message::printable(pattern)));
            }
            vec![pattern.to_owned()]
        }
    };
    paths.into_iter().flat_map(|path| matches_or_itself(path.as_ref())).collect()
}

/// `None` if there is no wildcard. No name on Windows can hold one, but the prefix `\\?\` does.
#[cfg(windows)]
fn matches(pattern: &Path) -> Option<Vec<PathBuf>> {
    let (mut paths, mut has_wildcard) = (vec![PathBuf::new()], false);
    for part in pattern.components() {
        let name = part.as_os_str().to_string_lossy();
        if matches!(part, std::path::Component::Normal(_)) && name.contains(['*', '?']) {
            paths = paths.iter().flat_map(|folder| matches_in(folder, &name)).collect();
            has_wildcard = true;
        } else {
            paths.iter_mut().for_each(|path| path.push(part));
        }
    }
    has_wildcard.then(|| paths.into_iter().filter(|path| path.symlink_metadata().is_ok()).collect())
}

/// As on Unix, they are sorted, and only a dot matches a leading dot. So `-ri ... *` stays out of `.git`.
#[cfg(windows)]
fn matches_in(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let matcher = wildmatch::WildMatch::new_case_insensitive(pattern);
    let is_match = |name: &str| matcher.matches(name) && (pattern.starts_with('.') || !name.starts_with('.'));
    let names = folder.join(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut paths: Vec<_> = names.filter(|it| is_match(&it.to_string_lossy())).map(|it| folder.join(it)).collect();
    paths.sort();
    paths
}

//! Copies of old files: `FILE.bak`, or if that is taken `FILE.bak.1` and so on.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::staging;
use crate::cli::run::content::Content;

/// Gives the path of the copy, which has the file's attributes and time.
pub fn make(original: &Content<'_>, suffix: &str) -> io::Result<PathBuf> {
    copy(original, suffix).map_err(|error| io::Error::other(format!("cannot keep a backup: {error}")))
}

fn copy(original: &Content<'_>, suffix: &str) -> io::Result<PathBuf> {
    // Windows renames to a long path only in its canonical form. A symlink's backup goes beside the link.
    let folder = std::fs::canonicalize(staging::folder_of(original.path))?;
    let canonical = folder.join(original.path.file_name().unwrap_or_default());
    let mut file = staging::unnamed_beside(&canonical)?;
    io::copy(&mut original.reader()?, &mut file)?;
    let mut copy = staging::give_name(file, original, &canonical, original.metadata.modified().ok())?;
    let mut taken = 0;
    loop {
        let ending = if taken == 0 { suffix.to_owned() } else { format!("{suffix}.{taken}") };
        let with_ending = |path: &Path| PathBuf::from(OsString::from_iter([path.as_os_str(), ending.as_ref()]));
        match copy.persist_noclobber(with_ending(&canonical)) {
            Ok(()) => return Ok(with_ending(original.path)),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => copy = failure.path,
            Err(failure) => return Err(failure.error),
        }
        taken += 1;
    }
}

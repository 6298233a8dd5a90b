//! Copies of old files: `FILE.bak`, or if that is taken `FILE.bak.1` and so on.

use std::io;
use std::path::PathBuf;

use super::staging;
use crate::cli::run::content::Content;

/// Gives the path of the copy, which has the file's attributes and time.
pub fn make(original: &Content<'_>, suffix: &str) -> io::Result<PathBuf> {
    copy(original, suffix).map_err(|error| io::Error::other(format!("cannot keep a backup: {error}")))
}

fn copy(original: &Content<'_>, suffix: &str) -> io::Result<PathBuf> {
    let mut file = staging::unnamed_beside(original.path)?;
    io::copy(&mut original.reader()?, &mut file)?;
    let mut copy = staging::give_name(file, original, original.path, original.metadata.modified().ok())?;
    let mut taken = 0;
    loop {
        let mut path = original.path.as_os_str().to_owned();
        path.push(if taken == 0 { suffix.to_owned() } else { format!("{suffix}.{taken}") });
        match copy.persist_noclobber(&path) {
            Ok(()) => return Ok(path.into()),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => copy = failure.path,
            Err(failure) => return Err(failure.error),
        }
        taken += 1;
    }
}

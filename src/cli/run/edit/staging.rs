//! A new file, which takes an old one's place in one step or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::attributes;
use crate::cli::run::content::{Content, MAX_SMALL_LEN};

/// Bytes that are to replace a file: in memory while they are few, and then in a file beside it.
///
/// That file has no name yet, so a process that is killed leaves nothing behind.
pub struct Spool<'a> {
    path: &'a Path,
    held: Vec<u8>,
    file: Option<File>,
}

impl<'a> Spool<'a> {
    pub fn beside(path: &'a Path) -> Self {
        Self { path, held: Vec::new(), file: None }
    }

    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let Some(mut file) = self.file.as_ref() else { return Ok(Box::new(&self.held[..])) };
        file.rewind()?;
        Ok(Box::new(BufReader::new(file)))
    }

    pub fn stage(mut self, original: &Content<'_>) -> io::Result<Staged> {
        // A symlink stays, and the file that it leads to is replaced.
        let target = fs::canonicalize(self.path)?;
        let file = self.file.take().map_or_else(|| self.spill(&target), Ok)?;
        let path = give_name(file, original, &target)?;
        let (before, now) = (&original.metadata, fs::metadata(&target)?);
        if (now.len(), now.modified().ok()) != (before.len(), before.modified().ok()) {
            return Err(io::Error::other("something else changed it during the run"));
        }
        Ok(Staged { path, target })
    }

    fn spill(&mut self, target: &Path) -> io::Result<File> {
        let mut file = unnamed_beside(target)?;
        file.write_all(&std::mem::take(&mut self.held))?;
        Ok(file)
    }
}

impl Write for Spool<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.file.is_none() && self.held.len() + bytes.len() > MAX_SMALL_LEN {
            self.file = Some(self.spill(&fs::canonicalize(self.path)?)?);
        }
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => self.held.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A finished file under a temporary name. Neither it nor its target is open.
pub struct Staged {
    path: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn commit(self, original: &Content<'_>) -> io::Result<()> {
        attributes::while_replaceable(&self.target, &original.metadata, || Ok(self.path.persist(&self.target)?))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

pub fn unnamed_beside(path: &Path) -> io::Result<File> {
    let explain = |error: io::Error| io::Error::other(format!("cannot make a file beside it: {}", error.kind()));
    tempfile::tempfile_in(folder_of(path)).map_err(explain)
}

/// Puts an unnamed file beside `neighbour`, safely on the disk and with the original's attributes.
pub fn give_name(mut file: File, original: &Content<'_>, neighbour: &Path) -> io::Result<TempPath> {
    let finish = |file: &File| attributes::copy(original, file).and_then(|()| file.sync_all());
    let mut builder = Builder::new();
    builder.prefix(".retina-");
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};

        finish(&file)?;
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        let link = |path: &Path| Ok(linkat(CWD, &descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(linked) = builder.make_in(folder_of(neighbour), link) {
            return Ok(linked.into_temp_path());
        }
    }
    let mut copy = builder.tempfile_in(folder_of(neighbour))?;
    file.rewind()?;
    io::copy(&mut file, copy.as_file_mut())?;
    finish(copy.as_file())?;
    Ok(copy.into_temp_path())
}

//! A new file, which takes an old one's place in one step or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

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

    pub fn replace(mut self, original: &Content<'_>) -> io::Result<()> {
        // A symlink stays, and the file that it leads to is replaced.
        let target = fs::canonicalize(self.path)?;
        let file = self.file.take().map_or_else(|| self.spill(&target), Ok)?;
        let path = give_name(file, original, &target, None)?;
        let (before, now) = (&original.metadata, fs::metadata(&target)?);
        if (now.len(), now.modified().ok()) != (before.len(), before.modified().ok()) {
            return Err(changed_meanwhile());
        }
        attributes::while_replaceable(&target, before, || path.persist(&target).map_err(|it| explained(it.error)))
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

pub fn changed_meanwhile() -> io::Error {
    io::Error::other("something else changed it during the run")
}

/// The error of a rename.
fn explained(error: io::Error) -> io::Error {
    const MOUNTED: &str = "it is a mount point, as is a single file that is mounted into a container, and no other file can \
        take its place; mount its folder instead, or print the result to another file and `cp` that over it";
    if cfg!(unix) && error.kind() == io::ErrorKind::ResourceBusy { io::Error::other(MOUNTED) } else { error }
}

/// Puts the file on the disk, as far as its file system can.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;

        let lacks_it =
            |errno| [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY].contains(&errno);
        // On macOS the first asks for more than a network's file system has, which may still know the second.
        match file.sync_all() {
            Err(error) if Errno::from_io_error(&error).is_some_and(lacks_it) => {
                rustix::fs::fsync(file).or_else(|errno| if lacks_it(errno) { Ok(()) } else { Err(errno.into()) })
            }
            synced => synced,
        }
    }
    #[cfg(not(unix))]
    {
        /// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED` of Windows.
        const LACKS_IT: [Option<i32>; 2] = [Some(1), Some(50)];
        file.sync_all().or_else(|error| if LACKS_IT.contains(&error.raw_os_error()) { Ok(()) } else { Err(error) })
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

pub fn unnamed_beside(path: &Path) -> io::Result<File> {
    let explain = |error: io::Error| io::Error::other(format!("cannot make a file beside it: {}", error.kind()));
    tempfile::tempfile_in(folder_of(path)).map_err(explain)
}

/// Puts an unnamed file beside `neighbour`, safely on the disk and with the original's attributes.
pub fn give_name(
    mut file: File,
    original: &Content<'_>,
    neighbour: &Path,
    modified: Option<SystemTime>,
) -> io::Result<TempPath> {
    let finish = |file: &File| {
        _ = modified.map(|time| file.set_modified(time));
        attributes::copy(original, file).and_then(|()| sync(file))
    };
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

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_synced_is_no_error() {
    let device = File::create("/dev/null").unwrap();
    assert!(device.sync_all().is_err() && sync(&device).is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_has_to_be_copied_gets_its_time_too() {
    let folder = tempfile::tempdir().unwrap();
    let (path, time) = (folder.path().join("f"), SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1000));
    fs::write(&path, "old").unwrap();
    // One that has had a name cannot be linked again.
    let mut unlinked = tempfile::NamedTempFile::new_in(&folder).unwrap().into_file();
    unlinked.write_all(b"new").unwrap();
    let named = give_name(unlinked, &Content::of_regular(&path).unwrap(), &path, Some(time)).unwrap();
    assert_eq!((fs::read(&named).unwrap(), named.metadata().unwrap().modified().unwrap()), (b"new".to_vec(), time));
}

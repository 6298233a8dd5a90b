//! The new content of a file, which takes the old one's place in one step or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

use super::attributes;

const BUFFER_LEN: usize = 64 << 10;

pub struct Draft<'a> {
    target: &'a Path,
    original: BufReader<File>,
    metadata: Metadata,
    /// How much of the original has been written again. Nothing goes to the disk until the two differ.
    agreed_len: u64,
    /// It has no name yet, so a process that is killed leaves nothing behind.
    file: Option<BufWriter<File>>,
}

impl<'a> Draft<'a> {
    /// The target's path is canonical.
    pub fn new(target: &'a Path) -> io::Result<Self> {
        let original = File::open(target)?;
        let metadata = original.metadata()?;
        let original = BufReader::with_capacity(BUFFER_LEN, original);
        Ok(Self { target, original, metadata, agreed_len: 0, file: None })
    }

    /// Replaces the target, unless the draft is the same. Returns whether it did.
    pub fn commit(mut self) -> io::Result<bool> {
        let file = match self.file.take() {
            Some(file) => file,
            None if self.original.fill_buf()?.is_empty() => return Ok(false),
            None => self.diverge()?,
        };
        let path = self.give_name(file.into_inner().map_err(io::IntoInnerError::into_error)?)?;
        let now = fs::metadata(self.target)?;
        if (now.len(), now.modified().ok()) != (self.metadata.len(), self.metadata.modified().ok()) {
            return Err(io::Error::other("something else changed it during the run"));
        }
        path.persist(self.target)?;
        Ok(true)
    }

    fn folder(&self) -> &Path {
        self.target.parent().unwrap_or(self.target)
    }

    /// Starts the file, with the part that is as it was.
    fn diverge(&mut self) -> io::Result<BufWriter<File>> {
        let explain = |error: io::Error| io::Error::other(format!("cannot make a file beside it: {}", error.kind()));
        let mut file = BufWriter::with_capacity(BUFFER_LEN, tempfile::tempfile_in(self.folder()).map_err(explain)?);
        self.original.rewind()?;
        io::copy(&mut (&mut self.original).take(self.agreed_len), &mut file)?;
        Ok(file)
    }

    /// Puts the finished file beside the target, safely on the disk and with the target's attributes.
    fn give_name(&self, mut file: File) -> io::Result<TempPath> {
        let settle = |file: &File| {
            attributes::copy(self.original.get_ref(), &self.metadata, file)?;
            file.sync_all()
        };
        let mut builder = Builder::new();
        builder.prefix(".retina-");
        settle(&file)?;
        if let Ok(linked) = builder.make_in(self.folder(), |path| link(&file, path)) {
            return Ok(linked.into_temp_path());
        }
        let mut copy = builder.tempfile_in(self.folder())?;
        file.rewind()?;
        io::copy(&mut file, copy.as_file_mut())?;
        settle(copy.as_file())?;
        Ok(copy.into_temp_path())
    }
}

#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(file) = &mut self.file {
            return file.write(bytes);
        }
        let old = self.original.fill_buf()?;
        let len = old.len().min(bytes.len());
        if bytes.is_empty() || (len > 0 && old[..len] == bytes[..len]) {
            self.original.consume(len);
            self.agreed_len += len as u64;
            return Ok(len);
        }
        let file = self.diverge()?;
        self.file.insert(file).write(bytes)
    }

    /// Nobody reads a draft before it is committed.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! Stdin and stdout at their lowest level, and what is particular to pipes and terminals.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use super::watchdog;

/// A read stays in the cache while it is decoded.
const READ_LEN: usize = 64 << 10;

/// Stdin and stdout as plain files. The standard library would buffer by lines, and hide a descriptor's errors.
#[cfg(not(windows))]
pub fn direct(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn direct(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// A Windows console speaks UTF-16, which only the standard library's own streams translate.
fn is_console(file: &File) -> bool {
    cfg!(windows) && io::IsTerminal::is_terminal(file)
}

pub fn reader(file: File) -> impl BufRead {
    let bytes: Box<dyn Read> = if is_console(&file) { Box::new(io::stdin()) } else { Box::new(file) };
    Stream { bytes: BufReader::with_capacity(READ_LEN, bytes), has_ended: false }
}

pub fn write_all(mut stdout: &File, mut bytes: &[u8]) -> io::Result<()> {
    if is_console(stdout) {
        // A console takes nothing but UTF-8.
        return io::stdout().write_all(String::from_utf8_lossy(bytes).as_bytes()).and_then(|()| io::stdout().flush());
    }
    while !bytes.is_empty() {
        match retry(|| stdout.write(bytes))? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            len => bytes = &bytes[len..],
        }
    }
    Ok(())
}

/// Repeats a read or write until it goes through. A parent may have left a shared descriptor non-blocking.
fn retry(mut call: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(Duration::from_millis(1)),
            outcome => return outcome,
        }
    }
}

/// An input that may have to be waited for.
struct Stream {
    bytes: BufReader<Box<dyn Read>>,
    /// A terminal would wait for more after its end.
    has_ended: bool,
}

impl BufRead for Stream {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if !self.has_ended && self.bytes.buffer().is_empty() {
            self.has_ended = watchdog::INPUT.during(|| retry(|| self.bytes.fill_buf().map(<[u8]>::len)))? == 0;
        }
        Ok(self.bytes.buffer())
    }

    fn consume(&mut self, len: usize) {
        self.bytes.consume(len);
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

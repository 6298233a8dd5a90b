//! Output that appears as it is printed, without a system call for each of a million small prints.
//!
//! The first writes, and all large ones, go straight out. After that small ones are gathered, and a thread that is
//! started only then sends them on within a few milliseconds, whatever the program does meanwhile.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::cli::run::{status, stdio, watchdog};

const DIRECT_WRITES: usize = 48;
const LARGE_LEN: usize = 16 << 10;
const BUFFER_LEN: usize = 64 << 10;
const DELAY: Duration = Duration::from_millis(4);

pub struct Stdout {
    outlet: Arc<Mutex<Outlet>>,
    small_writes: usize,
    flusher: Option<Thread>,
    is_mid_line: bool,
}

struct Outlet {
    file: File,
    pending: Vec<u8>,
    /// The first failure, after which nothing more is written.
    error: Option<io::Error>,
}

impl Stdout {
    pub fn open() -> io::Result<Self> {
        let outlet = Outlet { file: stdio::direct(io::stdout())?, pending: Vec::new(), error: None };
        Ok(Self { outlet: Arc::new(Mutex::new(outlet)), small_writes: 0, flusher: None, is_mid_line: false })
    }

    /// Whether this is the regular file that stdout was redirected to.
    pub fn goes_to(&self, file: &File) -> bool {
        let own = &lock(&self.outlet).file;
        let identity = |file: &File| file.try_clone().and_then(same_file::Handle::from_file).ok();
        own.metadata().is_ok_and(|own| own.is_file()) && identity(own).is_some_and(|own| Some(own) == identity(file))
    }

    /// Whether [`Self::finish`] would have nothing to wait for.
    pub fn is_finished(&self) -> bool {
        !self.is_mid_line && self.outlet.try_lock().is_ok_and(|outlet| outlet.pending.is_empty())
    }

    /// Sends what is left of a run's output, and fails if any of it was lost.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.is_mid_line && io::stdout().is_terminal() {
            self.write_all(b"\n")?;
        }
        self.is_mid_line = false;
        self.flush()
    }

    fn start_flusher(&self) -> Option<Thread> {
        let outlet = Arc::clone(&self.outlet);
        let flush_for_ever = move || {
            loop {
                thread::park();
                thread::sleep(DELAY);
                let mut outlet = lock(&outlet);
                // The program may never print again. The lock stays held, so that the failure is reported once.
                if outlet.error.is_none()
                    && let Err(error) = outlet.send(&[])
                {
                    std::process::exit(status::after_stdout_failed(error).into());
                }
            }
        };
        thread::Builder::new().spawn(flush_for_ever).ok().map(|handle| handle.thread().clone())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(&last) = bytes.last() else { return Ok(0) };
        self.is_mid_line = last != b'\n';
        let is_small = bytes.len() < LARGE_LEN;
        if is_small && self.small_writes < DIRECT_WRITES {
            self.small_writes += 1;
            if self.small_writes == DIRECT_WRITES {
                self.flusher = self.start_flusher();
            }
        }
        let mut outlet = lock(&self.outlet);
        match &self.flusher {
            Some(flusher) if is_small && outlet.pending.len() < BUFFER_LEN && outlet.error.is_none() => {
                if outlet.pending.is_empty() {
                    flusher.unpark();
                }
                outlet.pending.extend_from_slice(bytes);
            }
            _ => outlet.send(bytes)?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.outlet).send(&[])
    }
}

impl Outlet {
    /// Writes what is pending, and then these bytes.
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.error.is_none() {
            let write =
                || [&self.pending[..], bytes].into_iter().try_for_each(|bytes| stdio::write_all(&self.file, bytes));
            self.error = watchdog::OUTPUT.during(write).err();
            self.pending.clear();
        }
        let Some(error) = &self.error else { return Ok(()) };
        let described = || io::Error::new(error.kind(), error.to_string());
        Err(error.raw_os_error().map_or_else(described, io::Error::from_raw_os_error))
    }
}

fn lock(outlet: &Mutex<Outlet>) -> MutexGuard<'_, Outlet> {
    outlet.lock().unwrap_or_else(PoisonError::into_inner)
}

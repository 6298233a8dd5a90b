//! How the work on one input fails, and the status that follows.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use retina::ErrorKind;

use crate::cli::message;

/// Any thread may have to end the process, and must know its status.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

pub fn status() -> u8 {
    HAS_FAILED.load(Ordering::Relaxed).into()
}

/// Reports that stdout takes no more. A reader who has seen enough is no error.
pub fn report_stdout(error: &io::Error) {
    if error.kind() != io::ErrorKind::BrokenPipe {
        HAS_FAILED.store(true, Ordering::Relaxed);
        message::error(&format!("cannot write the output: {error}"), None);
    }
}

pub enum Failure {
    /// The program stopped, under `--each-line` on this line of the input.
    Run(retina::Error, Option<u64>),
    Read(io::Error),
    /// The result could not be encoded, or the file could not be replaced.
    Write(io::Error),
    /// There is no point in going on to other inputs.
    Stdout(io::Error),
}

impl Failure {
    pub fn of_run(error: retina::Error, line: Option<u64>) -> Self {
        match error.io_error().map(|cause| io::Error::new(cause.kind(), cause.to_string())) {
            Some(cause) if error.kind() == ErrorKind::Input => Self::Read(cause),
            Some(cause) => Self::Write(cause),
            None => Self::Run(error, line),
        }
    }
}

/// Reports the failures of one program on its inputs.
pub struct Reporter<'a> {
    program: &'a str,
    edits: bool,
    /// A mistake in the program fails on every file, and is shown once.
    last_report: String,
}

impl<'a> Reporter<'a> {
    pub fn new(program: &'a str, edits: bool) -> Self {
        Self { program, edits, last_report: String::new() }
    }

    /// `input` names the input, and `is_file` says that the user gave that name.
    pub fn report(&mut self, failure: &Failure, input: &str, is_file: bool) {
        match failure {
            Failure::Stdout(error) => return report_stdout(error),
            Failure::Read(error) | Failure::Write(error) if self.edits => {
                message::error(&format!("cannot edit {input}: {error}"), None);
            }
            Failure::Read(error) => message::error(&format!("cannot read {input}: {error}"), None),
            Failure::Write(error) => message::error(&format!("cannot write the result for {input}: {error}"), None),
            Failure::Run(error, line) => {
                let place = line.map_or_else(|| input.to_owned(), |line| format!("line {line} of {input}"));
                let place = if self.edits { format!("{place}, which is left unchanged") } else { place };
                let report = error.report(self.program, message::has_colour(&io::stderr()));
                if report == self.last_report {
                    message::error(&format!("the same on {place}"), None);
                } else {
                    message::print(&report);
                    if is_file || line.is_some() {
                        message::note(&format!("the input was {place}"));
                    }
                    self.last_report = report;
                }
            }
        }
        HAS_FAILED.store(true, Ordering::Relaxed);
    }
}

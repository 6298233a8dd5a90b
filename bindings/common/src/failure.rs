//! The fields of a `RetinaError`.

use retina::{Error, ErrorKind};

use crate::{SOURCE_NAME, setting_name};

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "pyo3", derive(pyo3::IntoPyObject))]
pub struct Failure {
    pub kind: &'static str,
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub report: String,
    /// What was printed before it.
    pub output: String,
}

impl Failure {
    /// One that has no place in the program.
    pub fn new(kind: ErrorKind, message: String) -> Box<Self> {
        let kind = match kind {
            ErrorKind::Timeout => "timeout",
            ErrorKind::MemoryLimit => "memory-limit",
            ErrorKind::SizeLimit => "size-limit",
            ErrorKind::NestingLimit => "nesting-limit",
            ErrorKind::Input => "input",
            _ => "program",
        };
        let report = format!("error: {message}");
        Box::new(Self { kind, message, line: None, column: None, report, output: String::new() })
    }
}

impl From<Error> for Box<Failure> {
    fn from(error: Error) -> Self {
        let mut failure = Failure::new(error.kind(), error.to_string());
        (failure.line, failure.column) = error.position().unzip();
        failure.report = error.report_naming(SOURCE_NAME, false, setting_name);
        failure
    }
}

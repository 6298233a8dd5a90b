//! Answers as golfers pass them around: links to TIO and Attempt This Online, byte counts, and Code Golf posts.

mod address;
mod ato;
mod count;
mod explanation;
mod markdown;
mod packing;
mod post;
mod script;
mod tio;

pub use count::ByteCount;
pub use packing::{LinkError, MAX_PROGRAM_MIB};

use crate::{Dialect, Source};

/// What the editors of both sites hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    pub dialect: Dialect,
    /// Runs before the code, and is not counted.
    pub header: String,
    pub code: String,
    /// Runs after the code, and is not counted.
    pub footer: String,
    pub input: String,
}

impl Submission {
    /// The lines of a source that the original interpreter would run alike: no `#!` line, comments or CRLF.
    pub fn of_source(source: &Source) -> Self {
        let lines = &source.lines;
        let code = lines.spans.iter().map(|line| String::from_utf16_lossy(&lines.written[line.range()]));
        Self { dialect: lines.dialect, code: code.collect::<Vec<_>>().join("\n"), ..Self::default() }
    }

    /// The header, code and footer as the sites join them.
    pub fn program(&self) -> String {
        let line_feed = |part: &str| if part.is_empty() { "" } else { "\n" };
        [&self.header, line_feed(&self.header), &self.code, line_feed(&self.footer), &self.footer].concat()
    }

    /// The sites run the original interpreter, so every line and every CR counts.
    pub fn source(&self) -> Source {
        Source::exact(self.program()).with_dialect(self.dialect)
    }
}

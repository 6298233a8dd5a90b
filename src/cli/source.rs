//! Where a program's text comes from.

use std::io;
use std::path::Path;

use retina::{Dialect, Source};

#[derive(clap::Args)]
pub struct SourceFlags {
    /// One line of the program, instead of a PROGRAM file; repeat it for more lines
    #[arg(short = 'e', value_name = "LINE", allow_hyphen_values = true)]
    pub lines: Vec<String>,
    /// The version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION")]
    pub dialect: Option<Dialect>,
}

/// A source, and what messages call it.
pub struct Named {
    pub name: String,
    pub source: Source,
}

impl SourceFlags {
    /// Reads the file, or without one takes the `-e` lines.
    pub fn load(&self, path: Option<&Path>) -> io::Result<Named> {
        let (name, source) = match path {
            Some(path) => (path.display().to_string(), Source::new(std::fs::read(path)?)),
            None => ("<-e>".to_owned(), Source::exact(self.lines.join("\n"))),
        };
        Ok(Named { name, source: self.dialect.into_iter().fold(source, Source::with_dialect) })
    }
}

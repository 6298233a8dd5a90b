//! Where a program's text comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use retina::{Dialect, Source};

use super::message;

/// No program comes near this, but a device or a data file that is named by mistake may.
const MAX_PROGRAM_MIB: u64 = 64;

#[derive(clap::Args)]
pub struct SourceFlags {
    /// One line of the program, instead of a PROGRAM file; repeat it for more lines
    #[arg(short = 'e', value_name = "LINE", group = "inline", allow_hyphen_values = true)]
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
        Ok(match path {
            Some(path) => self.named(name_of(path), Source::new(read(path)?)),
            None => self.named("<-e>".to_owned(), Source::exact(self.lines.join("\n"))),
        })
    }

    /// Names a source, and gives it the dialect of the flags.
    pub fn named(&self, name: String, source: Source) -> Named {
        Named { name, source: self.dialect.into_iter().fold(source, Source::with_dialect) }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { message::printable(path) }
}

/// The bytes of a program file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file: Box<dyn Read> = if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::with_capacity(2048);
    if file.take((MAX_PROGRAM_MIB << 20) + 1).read_to_end(&mut bytes)? as u64 > MAX_PROGRAM_MIB << 20 {
        return Err(io::Error::other(format!("it exceeds the limit of {MAX_PROGRAM_MIB} MiB for a program")));
    }
    Ok(bytes)
}

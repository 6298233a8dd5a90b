//! Where a program's text comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use retina::share::{MAX_PROGRAM_MIB, Submission};
use retina::{Argument, Dialect, Source};

use super::failure::Failure;
use super::message;

#[derive(clap::Args, Debug, Default)]
pub struct SourceFlags {
    /// One line of the program, instead of a PROGRAM file; repeat it for more lines
    #[arg(short = 'e', value_name = "LINE", group = "inline", allow_hyphen_values = true)]
    pub lines: Vec<String>,
    /// The -e values are pairs of plain texts: what to find, and what to put in its place
    #[arg(short = 'F', long, requires = "lines", conflicts_with = "link")]
    fixed_strings: bool,
    /// The -e values are pairs: a regex, and a replacement that is plain text except for $1, ${name}, $& and $$
    #[arg(short = 'S', long, requires = "lines", conflicts_with_all = ["link", "fixed_strings"])]
    pub substitute: bool,
    /// Take the program, its dialect and its input from a TIO or Attempt This Online link, instead of a PROGRAM file
    #[arg(long, value_name = "URL", group = "inline")]
    link: Option<String>,
    /// Give the program a plain text, which ${NAME} inserts and \k<NAME> matches; may be repeated
    #[arg(long = "arg", value_name = "NAME=VALUE")]
    arguments: Vec<Argument>,
    /// The version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION")]
    pub dialect: Option<Dialect>,
    /// Allow the substitutions that the original lacks: $a, $o, $c, $:1, $;1, $t and $r
    #[arg(short = 'E', long)]
    extensions: bool,
}

/// A source, and what messages call it.
pub struct Named {
    pub name: String,
    pub source: Source,
}

/// A program as it was given, before any flag applies.
pub struct Given {
    pub source: Source,
    /// What it was read from, to tell how it was saved and what input it expects.
    pub bytes: Vec<u8>,
    /// The input of a link.
    pub input: Option<String>,
}

impl Given {
    pub fn file(bytes: Vec<u8>, is_exact: bool) -> Self {
        let variable = |name: &str| std::env::var(name).ok();
        let source = if is_exact { Source::exact(&bytes) } else { Source::in_environment(&bytes, variable) };
        Self { source, bytes, input: None }
    }
}

impl SourceFlags {
    /// Whether the flags give the program, so that no file does.
    pub fn is_inline(&self) -> bool {
        !self.lines.is_empty() || self.link.is_some()
    }

    /// What is wrong with the pairs of `-F` or `-S`.
    pub fn conflict(&self) -> Option<&'static str> {
        let (is_odd, finds_nothing) = (self.lines.len() % 2 == 1, self.lines.iter().step_by(2).any(String::is_empty));
        let conflicts = [
            (
                self.fixed_strings && is_odd,
                "--fixed-strings needs the -e values in pairs: a text to find, and then its replacement",
            ),
            (self.substitute && is_odd, "--substitute needs the -e values in pairs: a regex, and then its replacement"),
            (self.fixed_strings && finds_nothing, "--fixed-strings cannot find an empty text"),
            (self.substitute && finds_nothing, "--substitute takes no empty regex; `(?:)` matches everywhere"),
        ];
        conflicts.into_iter().find_map(|(is_met, conflict)| is_met.then_some(conflict))
    }

    /// Reads the file, or without one takes the program from the flags.
    pub fn load(&self, path: Option<&Path>) -> Result<Named, Failure> {
        let given = path.map_or_else(|| self.inline(), |path| Ok(Given::file(read(path)?, false)));
        let name = self.name(path);
        let source = given.map_err(|error| unreadable(&name, &error))?.source;
        Ok(self.named(name, source))
    }

    pub fn inline(&self) -> io::Result<Given> {
        if let Some(link) = &self.link {
            let linked = Submission::from_link(link).map_err(|error| io::Error::other(error.to_string()))?;
            return Ok(Given { source: linked.source(), bytes: linked.program().into(), input: Some(linked.input) });
        }
        self.conflict().map_or(Ok(()), |conflict| Err(io::Error::other(conflict)))?;
        let pairs = self.lines.as_chunks().0.iter().map(|[old, new]| (&**old, &**new));
        let source = match self {
            Self { fixed_strings: true, .. } => Source::fixed_strings(pairs),
            Self { substitute: true, .. } => Source::substitutions(pairs),
            _ => Source::exact(self.lines.join("\n")),
        };
        // The pilcrow keeps a CR at the end of a line from being taken for part of a line break.
        Ok(Given { source, bytes: self.lines.join("¶").into(), input: None })
    }

    /// What messages call the program of this file, or without one that of the flags.
    pub fn name(&self, path: Option<&Path>) -> String {
        path.map_or_else(|| if self.link.is_some() { "<link>" } else { "<-e>" }.to_owned(), name_of)
    }

    /// Names a source, and applies the flags to it.
    pub fn named(&self, name: String, source: Source) -> Named {
        let source = self.dialect.into_iter().fold(source, Source::with_dialect);
        let source = self.arguments.iter().cloned().fold(source, Source::with_argument);
        Named { name, source: if self.extensions { source.with_extensions(true) } else { source } }
    }
}

pub fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::Run(format!("cannot read the program {name}: {error}"))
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
    read_start(path, usize::MAX)
}

/// The first bytes of a program file.
pub fn read_start(path: &Path, len: usize) -> io::Result<Vec<u8>> {
    // No program comes near this, but a device or a data file that is named by mistake may.
    let max_len = (MAX_PROGRAM_MIB as usize) << 20;
    let bytes = read_at_most(path, len.min(max_len + 1))?;
    if bytes.len() > max_len {
        return Err(io::Error::other(format!("it exceeds the limit of {MAX_PROGRAM_MIB} MiB for a program")));
    }
    Ok(bytes)
}

/// The first bytes of any file, or of stdin.
pub fn read_at_most(path: &Path, len: usize) -> io::Result<Vec<u8>> {
    let file: Box<dyn Read> = if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::with_capacity(2048);
    file.take(len as u64).read_to_end(&mut bytes).map(|_| bytes)
}

//! A program's text, and which parts of it are the program's lines.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::text::{self, LF, PILCROW, Span, codec, scan};

/// A version of the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Retina 1.2.
    #[default]
    V1_2,
    /// Retina 0.8.2.
    V0_8_2,
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::V1_2 { "1.2" } else { "0.8.2" })
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(version: &str) -> Result<Self, Self::Err> {
        let mut dialects = [Self::V1_2, Self::V0_8_2].into_iter();
        dialects.find(|dialect| dialect.to_string() == version).ok_or("the dialects are 1.2 and 0.8.2")
    }
}

/// The lines of a program. Every span in a tree is a range of `written`, and equally of `cooked`.
#[derive(Clone, Debug)]
pub struct Lines {
    pub written: Vec<u16>,
    /// With each pilcrow turned into an LF.
    pub cooked: Vec<u16>,
    /// There is at least one.
    pub spans: Vec<Span>,
    pub dialect: Dialect,
}

impl Lines {
    pub fn new(written: Vec<u16>) -> Self {
        let cooked = written.iter().map(|&unit| if unit == PILCROW { LF } else { unit }).collect();
        Self { spans: scan::lines(&written).collect(), written, cooked, dialect: Dialect::default() }
    }

    pub fn text(&self, span: Span) -> &[u16] {
        &self.cooked[span.range()]
    }

    /// The empty place after the last line, which stands in for a missing substitution.
    pub fn end(&self) -> Span {
        self.spans.last().map_or(Span::default(), |last| Span::new(last.end(), last.end()))
    }

    fn repair_crlf(&mut self) {
        let Some((_, broken)) = self.spans.split_last_mut() else { return };
        if broken.iter().all(|line| self.written[line.range()].ends_with(&[b'\r'.into()])) {
            broken.iter_mut().for_each(|line| line.end -= 1);
        }
    }

    fn drop_script_lines(&mut self) {
        let end = self.end();
        let (comment, empty_comment) = (text::units("## "), text::units("##"));
        self.spans.pop_if(|last| last.is_empty());
        self.spans.remove(0);
        self.spans.retain(|line| {
            let text = &self.written[line.range()];
            !text.starts_with(&comment) && text != empty_comment
        });
        if self.spans.is_empty() {
            self.spans.push(end);
        }
    }
}

/// The text of a program, ready to be compiled.
///
/// The bytes are UTF-8, or UTF-16 or UTF-32 if they have that byte order mark, or else ISO 8859-1.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) lines: Lines,
    script_options: Option<String>,
}

impl Source {
    /// Reads a program as people save it: CRLF line ends are repaired, and a script loses its `#!` line, its
    /// comments and its final newline. A `--dialect` on the `#!` line sets the dialect.
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        let mut source = Self::exact(bytes);
        source.lines.repair_crlf();
        let first_line = &source.lines.written[source.lines.spans[0].range()];
        if first_line.starts_with(&[b'#'.into(), b'!'.into()])
            && let Some(options) = options_of_script(&String::from_utf16_lossy(first_line))
        {
            source.lines.drop_script_lines();
            let mut words = options.split([' ', '\t', '=']).filter(|word| !word.is_empty());
            let version = words.find(|&word| word == "--dialect").and_then(|_| words.next());
            source.lines.dialect = version.and_then(|version| version.parse().ok()).unwrap_or_default();
            source.script_options = Some(options.to_owned());
        }
        source
    }

    /// Reads a program as the original interpreter does: every line counts, and a CR is a character like any other.
    pub fn exact(bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        let unmarked = || str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::Borrowed);
        let decoded = codec::decode_marked(bytes).unwrap_or_else(unmarked);
        Self { lines: Lines::new(text::units(&decoded)), script_options: None }
    }

    /// Sets the dialect, which is otherwise 1.2 or what a script's `#!` line says.
    #[must_use]
    pub fn with_dialect(mut self, dialect: Dialect) -> Self {
        self.lines.dialect = dialect;
        self
    }

    /// For a script, what follows `retina` on its `#!` line.
    pub fn script_options(&self) -> Option<&str> {
        self.script_options.as_deref()
    }
}

/// What follows the word that names the interpreter. That word may be a path with `retina` in it more than once.
fn options_of_script(first_line: &str) -> Option<&str> {
    let (_, rest) = first_line.split_once("retina")?;
    Some(rest.trim_start_matches(|c: char| !c.is_whitespace()).trim())
}

//! A program as its user gives it.

use std::borrow::Cow;

use crate::regex::escape;
use crate::text::{self, LF, PILCROW, View, codec};

use super::replacement::{plain, with_references};
use super::shebang::Shebang;
use super::{Argument, Dialect, Lines};

/// The text of a program, ready to be compiled.
///
/// The bytes are UTF-8, or UTF-16 or UTF-32 if they have that byte order mark, or else ISO 8859-1.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) lines: Lines,
    shebang: Option<Shebang>,
    /// `None` unless we wrote the lines ourselves.
    pub(crate) pairs: Option<Pairs>,
}

/// What a program was written from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairs {
    FixedStrings,
    Substitutions,
}

impl Source {
    /// Reads a program as people save it: CRLF line ends are repaired, and a script loses its `#!` line, its
    /// comments and its final newline. The `#!` line can set the dialect, the extensions and arguments.
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self::in_environment(bytes, |_| None)
    }

    /// As [`Source::new`], with the value of each `${VARIABLE}` on a `#!` line.
    pub fn in_environment(bytes: impl AsRef<[u8]>, variable: impl Fn(&str) -> Option<String>) -> Self {
        let mut source = Self::exact(bytes);
        source.lines.repair_crlf();
        let first_line = &source.lines.written[source.lines.spans[0].range()];
        if first_line.starts_with(&[b'#'.into(), b'!'.into()])
            && let Some(shebang) = Shebang::parse(&String::from_utf16_lossy(&first_line[2..]), &variable)
        {
            source.lines.drop_script_lines();
            source.lines.dialect = shebang.dialect().unwrap_or_default();
            source.lines.extensions = shebang.has_extensions();
            source = shebang.arguments().fold(source, Self::with_argument);
            source.shebang = Some(shebang);
        }
        source
    }

    /// Reads a program as the original interpreter does: every line counts, and a CR is a character like any other.
    pub fn exact(bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        let unmarked = || str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::Borrowed);
        let decoded = codec::decode_marked(bytes).unwrap_or_else(unmarked);
        Self { lines: Lines::new(text::units(&decoded)), shebang: None, pairs: None }
    }

    /// A program that replaces the first plain text of each pair by the second, one pair after the other.
    pub fn fixed_strings<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let regex = |find| escape(View::Wide(&text::units(find)));
        Self::of_pairs(Pairs::FixedStrings, pairs.into_iter().map(|(find, replace)| (regex(find), plain(replace))))
    }

    /// A program that replaces the matches of each regex, one pair after the other. A replacement is plain text, except
    /// for `$1`, `${name}`, `$&` and `$$`. To [`check`](crate::inspect::check), a group that does not exist is an error.
    pub fn substitutions<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let stages = pairs.into_iter().map(|(regex, replacement)| (text::units(regex), with_references(replacement)));
        Self::of_pairs(Pairs::Substitutions, stages)
    }

    /// Replace stages, in whose regexes and substitutions both an LF and a pilcrow stand for themselves.
    fn of_pairs(pairs: Pairs, stages: impl Iterator<Item = (Vec<u16>, String)>) -> Self {
        let lines_of =
            |(regex, substitution): (_, String)| [[text::units("R`"), regex].concat(), text::units(&substitution)];
        let mut lines: Vec<Vec<u16>> = stages.flat_map(lines_of).collect();
        if lines.is_empty() {
            lines.extend(lines_of(Default::default()));
        }
        let cooked = lines.join(&LF);
        lines.iter_mut().flatten().filter(|unit| **unit == LF).for_each(|unit| *unit = PILCROW);
        Self { lines: Lines { cooked, ..Lines::new(lines.join(&LF)) }, pairs: Some(pairs), ..Self::exact("") }
    }

    /// Sets the dialect, which is otherwise 1.2 or what a script's `#!` line says.
    #[must_use]
    pub fn with_dialect(mut self, dialect: Dialect) -> Self {
        if self.pairs.is_none() {
            self.lines.dialect = dialect;
        }
        self
    }

    /// Turns `$a`, `$o`, `$c`, `$:1`, `$;1`, `$t` and `$r` on or off, in the program and in what its evals generate.
    ///
    /// ```
    /// use retina::{Program, Source};
    ///
    /// let source = Source::new(".+\n$o$&").with_extensions(true);
    /// assert_eq!(Program::new(&source)?.run("Hi")?, "72 105");
    /// # Ok::<(), retina::Error>(())
    /// ```
    #[must_use]
    pub fn with_extensions(mut self, extensions: bool) -> Self {
        self.lines.extensions = extensions;
        self
    }

    /// Whether the extensions are on.
    pub fn has_extensions(&self) -> bool {
        self.lines.extensions
    }

    /// Gives the program a value, in place of any earlier one of that name.
    #[must_use]
    pub fn with_argument(mut self, Argument { name, value }: Argument) -> Self {
        self.lines.arguments.insert(name, value);
        self
    }

    /// Whether it has extensions or arguments, which the original interpreter lacks.
    #[doc(hidden)]
    pub fn goes_beyond_original(&self) -> bool {
        self.lines.extensions || !self.lines.arguments.is_empty()
    }

    /// An edited text, read as this one was.
    pub(crate) fn with_text(&self, written: Vec<u16>) -> Self {
        let mut lines = Lines { dialect: self.lines.dialect, ..self.lines.generated(written) };
        if self.lines.is_script || self.lines.line_break() == "\r\n" {
            lines.repair_crlf();
        }
        if self.lines.is_script {
            lines.drop_script_lines();
        }
        Self { lines, shebang: self.shebang.clone(), pairs: self.pairs }
    }

    /// The same without the empty last line that a final newline makes, if there is one.
    #[doc(hidden)]
    pub fn without_final_newline(&self) -> Option<Self> {
        let &[_, .., last] = &self.lines.spans[..] else { return None };
        let mut source = (last.is_empty() && self.pairs.is_none()).then(|| self.clone())?;
        source.lines.spans.pop();
        Some(source)
    }

    /// For a script, what follows `retina` on its `#!` line.
    pub fn script_options(&self) -> Option<&str> {
        self.shebang.as_ref().map(|shebang| &*shebang.options)
    }

    /// The same as words, of which there are none outside a script. An error completes "the `#!` line ...".
    pub fn script_words(&self) -> Result<&[String], &'static str> {
        self.shebang.as_ref().map_or(Ok(&[]), Shebang::words)
    }
}

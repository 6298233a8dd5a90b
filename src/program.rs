//! A compiled program, as the library offers it.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use crate::compile::{Cache, Compiled};
use crate::regex::Tuning;
use crate::text::codec;
use crate::{Error, Source};

/// A compiled program. It can be shared between threads and run any number of times, and cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) tuning: Tuning,
    pub(crate) parsing_bytes: usize,
}

impl Program {
    /// Compiles the text of a program file, as read by [`Source::new`].
    ///
    /// # Errors
    ///
    /// As for [`Program::new`].
    pub fn compile(source: &str) -> Result<Self, Error> {
        Self::new(&Source::new(source))
    }

    /// Compiles a source.
    ///
    /// # Errors
    ///
    /// If a configuration or a regex option is malformed, or a group has the name of an [`Argument`](crate::Argument).
    /// A stage's own regex is compiled when the stage first runs, so any other mistake in it is an error of the run,
    /// unless [`Program::check_regexes`] finds it first.
    pub fn new(source: &Source) -> Result<Self, Error> {
        Self::with_tuning(source, Tuning::TUNED)
    }

    /// Checks the regex and the sets of every stage now, even of one that no run may reach.
    ///
    /// Only those that an eval generates, or that `:` takes from the text, can still turn out to be wrong in a run.
    ///
    /// ```
    /// let program: retina::Program = "a\nb\n(".parse()?;
    /// assert_eq!(program.check_regexes().unwrap_err().position(), Some((3, 1)));
    /// # Ok::<(), retina::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first that is malformed.
    pub fn check_regexes(&self) -> Result<(), Error> {
        let first = self.compiled.pattern_errors().min_by_key(|error| error.span().map(|span| span.start));
        first.map_or(Ok(()), |error| Err(error.leaving_program(&self.compiled.lines.written)))
    }

    pub(crate) fn with_tuning(source: &Source, tuning: Tuning) -> Result<Self, Error> {
        let compiled = Compiled::new(source.lines.clone(), &mut Cache::new(tuning))
            .and_then(|compiled| compiled.check_arguments().map(|()| Arc::new(compiled)));
        let compiled = compiled.map_err(|error| error.leaving_program(&source.lines.written))?;
        Ok(Self { compiled, tuning, parsing_bytes: source.parsing_bytes() })
    }
}

/// The same as [`Program::compile`].
impl FromStr for Program {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        Self::compile(source)
    }
}

/// Decodes input as Retina does: as UTF-8, unless a byte order mark says UTF-16 or UTF-32.
///
/// The mark is dropped, and malformed sequences become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    codec::decode_marked(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes))
}

//! Errors, as data.

use std::ops::Range;
use std::{fmt, io};

use crate::limits::{Exceeded, MAX_NESTING};
use crate::regex::{Advice, SyntaxError, SyntaxErrorKind};
use crate::text::{Span, View};

use super::excerpt::{self, Excerpt, Severity};
use super::{ErrorKind, Setting, SettingNames};

/// An error inside many evals shows this many of the generated sources.
const SHOWN_EVALS: usize = 2;

/// How much of the working text an error shows.
pub(crate) const SHOWN_TEXT: usize = 200;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("invalid regex: {0}")]
    Regex(SyntaxErrorKind),
    #[error("this configuration does not end in a backtick")]
    UnclosedConfiguration,
    #[error("one line cannot both open and close a group")]
    MixedBrackets,
    #[error("this stage has {wanted} patterns, but the program ends after {found}")]
    MissingPatterns { wanted: u64, found: usize },
    #[error("`:` cannot swap the input with several patterns")]
    SwapWithSeveralPatterns,
    #[error("this comparison has no limit before it")]
    ComparisonWithoutLimit,
    #[error("a number here has a digit that is not one of 0 to 9")]
    ForeignDigit,
    #[error("`$c` was given a number above 1114111, the highest code point")]
    NoSuchCharacter,
    #[error("the sets of this transliteration exceed the limit of {0} characters")]
    HugeSet(usize),
    #[error("this program is too large to check or explain (lines: {lines}, characters: {characters})")]
    TooLargeToInspect { lines: usize, characters: usize },
    #[error("{0} are nested deeper than the limit of {MAX_NESTING} levels")]
    TooDeep(&'static str),
    #[error("stages and evals together are nested deeper than the limit of {0} levels")]
    TooDeepTogether(usize),
    #[error(transparent)]
    Limit(Exceeded),
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

impl Problem {
    pub fn at(self, span: Span) -> Error {
        Error::from(self).or_at(span)
    }
}

/// Why a program could not be compiled, or a run stopped.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: Problem,
    /// The place in the source that is running, until the error leaves that source.
    span: Option<Span>,
    /// Places in sources that evals generated, innermost first.
    generated: Vec<Excerpt>,
    evals: usize,
    in_program: Option<Excerpt>,
    /// About a regex.
    advice: Advice,
    /// The start and the length of the working text, if time or steps ran out.
    working_text: Option<(String, usize)>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        match self.0.problem {
            Problem::Limit(Exceeded::Time(_)) => ErrorKind::Timeout,
            Problem::Limit(Exceeded::Cancelled) => ErrorKind::Cancelled,
            Problem::Limit(Exceeded::Budget(..)) => ErrorKind::MemoryLimit,
            Problem::Limit(Exceeded::Steps(_)) => ErrorKind::StepLimit,
            Problem::Limit(Exceeded::Size(..) | Exceeded::Generated | Exceeded::Memory(_)) => ErrorKind::SizeLimit,
            Problem::HugeSet(_) | Problem::TooLargeToInspect { .. } | Problem::Regex(SyntaxErrorKind::TooLong) => {
                ErrorKind::SizeLimit
            }
            Problem::TooDeep(_) | Problem::TooDeepTogether(_) | Problem::Regex(SyntaxErrorKind::TooDeep) => {
                ErrorKind::NestingLimit
            }
            Problem::Input(_) => ErrorKind::Input,
            Problem::Output(_) => ErrorKind::Output,
            _ => ErrorKind::Program,
        }
    }

    /// The line and column in the program, both from 1. For an error inside an eval, they are the eval's.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.in_program.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// The same place with both its ends, in UTF-16 units of the program's text.
    pub fn range(&self) -> Option<Range<usize>> {
        self.0.in_program.as_ref().and(self.0.span).map(Span::range)
    }

    /// The error that the reader or the writer gave, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.0.problem {
            Problem::Input(error) | Problem::Output(error) => Some(error),
            _ => None,
        }
    }

    /// The message with the source underlined, for people. `name` names the program, and `colour` adds ANSI styles.
    pub fn report(&self, name: &str, colour: bool) -> String {
        self.report_naming(name, colour, |setting| setting.name().to_owned())
    }

    /// The same in the words of a front end.
    pub fn report_naming(&self, name: &str, colour: bool, names: SettingNames) -> String {
        let Details { problem, generated, evals, in_program, working_text, .. } = &*self.0;
        let label = match evals {
            0 if matches!(problem, Problem::Limit(_)) => "while this stage was running".to_owned(),
            0 => String::new(),
            1 => "generated by this stage".to_owned(),
            _ => format!("generated by this stage, {evals} evals deep"),
        };
        let inner = generated.iter().map(|excerpt| (excerpt, "<generated>", "in this generated source"));
        let places: Vec<_> = inner.chain(in_program.iter().map(|excerpt| (excerpt, name, &*label))).collect();
        let raised_by = |setting: Setting| format!("{} sets this limit", names(setting));
        let help = match *problem {
            Problem::Limit(Exceeded::Budget(..)) => Some(raised_by(Setting::MaxMemory)),
            Problem::Limit(Exceeded::Size(..)) => Some(raised_by(Setting::MaxSize)),
            _ => self.hint().map(str::to_owned),
        };
        let note = working_text.as_ref().map(|(start, len)| match *len > start.encode_utf16().count() {
            true => format!("the working text had {len} characters, and began {start:?}"),
            false => format!("the working text was {start:?}"),
        });
        excerpt::render(Severity::Error, &problem.to_string(), &places, [note.as_deref(), help.as_deref()], colour)
    }

    /// Gives a timeout or a step limit the working text, unless it has one. `len` counts what `start` leaves out too.
    #[cold]
    pub(crate) fn on_text(mut self, start: View<'_>, len: usize) -> Self {
        if matches!(self.0.problem, Problem::Limit(Exceeded::Time(_) | Exceeded::Steps(_))) {
            let shown = || start.slice(Span::new(0, start.len().min(SHOWN_TEXT))).to_string_lossy();
            self.0.working_text.get_or_insert_with(|| (shown(), len));
        }
        self
    }

    /// For an error from a stage that was given only a part of the working text.
    #[cold]
    pub(crate) fn without_text(mut self) -> Self {
        self.0.working_text = None;
        self
    }

    /// The span counts from the start of the pattern.
    #[cold]
    pub(crate) fn in_regex(error: SyntaxError, pattern: &[u16]) -> Self {
        let (span, advice) = error.advice(pattern);
        let mut error = Problem::Regex(error.kind).at(span);
        error.0.advice = advice;
        error
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// The place in the source, for an error that has not left it.
    pub(crate) fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// What should stand in that place instead, if that is clear.
    pub(crate) fn replacement(&self) -> Option<&str> {
        self.0.advice.replacement.as_deref()
    }

    pub(crate) fn hint(&self) -> Option<&str> {
        match self.problem() {
            Problem::Regex(_) => self.0.advice.hint.as_deref(),
            Problem::UnclosedConfiguration => Some(
                "the backtick is taken by the option before it; if the whole line is a regex, start it with a backtick",
            ),
            Problem::MixedBrackets => {
                Some("if the whole line is a regex with a backtick in it, start it with a backtick")
            }
            Problem::TooLargeToInspect { .. } => Some("that might take more than 1 GiB of memory; it can still be run"),
            Problem::MissingPatterns { .. } => Some("add the missing lines, or lower the number after `#`"),
            Problem::SwapWithSeveralPatterns => Some("remove the `:` or the pattern count"),
            Problem::ComparisonWithoutLimit => Some("write the number first, as in `2=`"),
            _ => None,
        }
    }

    /// Gives the error a place, unless it has a more exact one.
    #[cold]
    pub(crate) fn or_at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Moves the place of an error that was found in a piece of the source into the whole.
    pub(crate) fn shifted(mut self, offset: usize) -> Self {
        self.0.span = self.0.span.map(|span| span.shifted(offset));
        self
    }

    /// The same for a piece that was given `prefix` more units in front, and perhaps some behind.
    pub(crate) fn within(mut self, piece: Span, prefix: usize) -> Self {
        let place = |offset: usize| (piece.start() + offset.saturating_sub(prefix)).min(piece.end());
        let span = self.0.span.map(|span| Span::new(place(span.start()), place(span.end())));
        if span.map(Span::len) != self.0.span.map(Span::len) {
            self.0.advice.replacement = None;
        }
        self.0.span = span;
        self
    }

    /// Quotes the source that an eval generated, which is gone once the error has left it.
    pub(crate) fn leaving_eval(mut self, source: &[u16]) -> Self {
        let span = self.0.span.take().filter(|_| self.0.generated.len() < SHOWN_EVALS);
        self.0.generated.extend(span.map(|span| Excerpt::new(source, span)));
        self.0.evals += 1;
        self
    }

    pub(crate) fn leaving_program(mut self, source: &[u16]) -> Self {
        let span = self.0.span.filter(|_| self.io_error().is_none());
        self.0.in_program = span.map(|span| Excerpt::new(source, span));
        self
    }
}

impl From<Problem> for Error {
    #[cold]
    fn from(problem: Problem) -> Self {
        let (span, generated, evals, in_program, advice, working_text) = Default::default();
        Self(Box::new(Details { problem, span, generated, evals, in_program, advice, working_text }))
    }
}

#[doc(hidden)]
impl From<Exceeded> for Error {
    #[cold]
    fn from(limit: Exceeded) -> Self {
        Problem::Limit(limit).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position() {
            write!(formatter, "line {line}, column {column}: ")?;
        }
        let place = if self.0.evals > 0 { "in generated source: " } else { "" };
        write!(formatter, "{place}{}", self.0.problem)
    }
}

impl std::error::Error for Error {}

//! Why a puzzle was not solved.

use std::fmt::{Display, LowerExp};
use std::ops::RangeInclusive;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("line {number}: {problem}")]
    Line { number: usize, problem: String },
    /// A fault of the input as a whole.
    #[error("{0}")]
    Input(String),
    /// A parameter that makes no sense.
    #[error("{name}: {problem}")]
    Parameter { name: &'static str, problem: String },
    /// A sound question that takes more work than is allowed.
    #[error("{0}")]
    Limit(String),
    /// The same, where one parameter decides it. The problem reads on from its name.
    #[error("{name} {problem}")]
    OutOfReach { name: &'static str, problem: String },
    #[error("cannot draw the picture: {0}")]
    Picture(String),
}

impl Error {
    /// The parameter at fault, which the message starts with.
    pub fn parameter_name(&self) -> Option<&'static str> {
        match self {
            Self::Parameter { name, .. } | Self::OutOfReach { name, .. } => Some(name),
            _ => None,
        }
    }

    pub(super) fn out_of_reach(name: &'static str, problem: String) -> Self {
        Self::OutOfReach { name, problem }
    }

    pub(super) fn line(number: usize, problem: impl Display) -> Self {
        Self::Line { number, problem: problem.to_string() }
    }

    pub(super) fn parameter(name: &'static str, problem: impl Display) -> Self {
        Self::Parameter { name, problem: problem.to_string() }
    }
}

/// Rejects a parameter outside its range, and so NaN as well.
pub(super) fn require_within<T>(name: &'static str, value: T, range: RangeInclusive<T>) -> Result<(), Error>
where
    T: PartialOrd + Display + LowerExp,
{
    if range.contains(&value) {
        return Ok(());
    }
    let shorter = |number: &T| {
        let plain = number.to_string();
        if plain.len() > 7 { std::cmp::min_by_key(plain, format!("{number:e}"), String::len) } else { plain }
    };
    let (low, high, found) = (shorter(range.start()), shorter(range.end()), shorter(&value));
    Err(Error::parameter(name, format!("must be a number from {low} to {high}, not {found}")))
}

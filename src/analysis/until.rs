//! When a loop ends.

use crate::syntax::Options;

#[derive(Clone, Copy)]
pub enum Until {
    Chance,
    Condition,
    Unchanged { allowed: Option<u64> },
    Rounds(u64),
}

impl Until {
    /// `None` if it takes a string option's value to tell.
    pub fn written(options: &Options) -> Option<Self> {
        Some(match options.limits.first() {
            _ if options.random => Self::Chance,
            _ if options.regex.is_some() => Self::Condition,
            _ if options.string.is_some() => return None,
            Some(limit) => Self::counted(limit.last < 0, limit.last.unsigned_abs()),
            None => Self::Unchanged { allowed: None },
        })
    }

    pub fn counted(is_exact: bool, count: u64) -> Self {
        if is_exact { Self::Rounds(count) } else { Self::Unchanged { allowed: Some(count) } }
    }

    #[inline]
    pub fn most_rounds(self) -> Option<u64> {
        match self {
            Self::Rounds(count) => Some(count),
            Self::Unchanged { allowed } => allowed,
            Self::Chance | Self::Condition => None,
        }
    }
}

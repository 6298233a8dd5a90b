//! What a configuration says about one stage.

use crate::regex::Flags;
use crate::text::Span;

use super::Limit;

/// `a`, `l`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchoring {
    Text,
    Line,
}

/// `v`, `w`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    EveryStart,
    EverySubstring,
}

/// `q`, `p`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    First,
    Last,
}

/// The text of a string or regex option. The span counts from the start of the stage's first line.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub text: Vec<u16>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub flags: Flags,
    pub limits: Vec<Limit>,
    pub string: Option<Quoted>,
    pub regex: Option<(Quoted, Flags)>,
    /// `[`
    pub prefix: Option<Vec<u16>>,
    /// `|`
    pub separator: Option<Vec<u16>>,
    /// `]`
    pub suffix: Option<Vec<u16>>,
    pub anchoring: Option<Anchoring>,
    pub overlap: Option<Overlap>,
    pub unique: Option<Keep>,
    /// `#-n`: the patterns compete for each match instead of taking turns.
    pub competing: bool,
    /// `y`
    pub cyclic: bool,
    /// `=`
    pub invert: bool,
    /// `:`
    pub swap: bool,
    /// `^`
    pub reverse: bool,
    /// `?`
    pub random: bool,
    /// `@`
    pub random_match: bool,
    /// `!_`
    pub omit_empty: bool,
    /// `!-`
    pub omit_groups: bool,
    /// `!|`
    pub map_once: bool,
    /// `!,`
    pub toggle_history: bool,

    // Retina 1.2 has no syntax for the rest.
    /// The first limit counts from the left even when matching goes right to left.
    pub count_from_left: bool,
    /// Matching right to left implies `reverse`.
    pub reverse_with_direction: bool,
    /// `\G` stays at the end of an empty match instead of moving on with the search.
    pub dotnet_search_start: bool,
    /// Values that equal an earlier one, after the second limit, are dropped.
    pub distinct_values: bool,
    /// The regex sees one line at a time.
    pub search_each_line: bool,
    /// A transliteration's second limit numbers only the characters that it maps.
    pub limit_counts_mapped: bool,
}

impl Options {
    /// The limit at this place, from 0, unless it is missing or picks everything.
    #[inline]
    pub fn limit(&self, place: usize) -> Option<Limit> {
        self.limits.get(place).copied().filter(|&limit| limit != Limit::ALL)
    }

    /// Whether `^` is in force, given the stage's effective flags.
    #[inline]
    pub fn reverses(&self, flags: Flags) -> bool {
        self.reverse || (self.reverse_with_direction && flags.contains(Flags::RIGHT_TO_LEFT))
    }

    pub fn has_condition(&self) -> bool {
        self.string.is_some() || self.regex.is_some()
    }
}

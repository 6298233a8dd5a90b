//! The one description of each stage that the fast paths go by: what it reads, prints and keeps.
//!
//! A fast path names the [`Twists`] that it can follow and takes no stage with another, so a new one is safe by default.

use crate::regex::Flags;
use crate::syntax::{Action, Compound, Kind, Options, Overlap, Stage};

use super::options::StageOption;

bitflags::bitflags! {
    /// How a stage differs from the plainest of its type, which uses each match of one scan whole and in order.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Twists: u16 {
        /// The first limit.
        const PICKS = 1 << 0;
        /// The second limit.
        const TRIMS = 1 << 1;
        /// `q`, `p`, `@` or `=`, which need all the matches to tell which they use.
        const SELECTS = 1 << 2;
        /// `v`
        const EVERY_START = 1 << 3;
        /// `w`
        const EVERY_SUBSTRING = 1 << 4;
        /// `#`
        const PATTERNS = 1 << 5;
        /// `:`
        const SWAPS = 1 << 6;
        /// `^`
        const REVERSES = 1 << 7;
        /// `?`
        const CHANCE = 1 << 8;
        /// A regex or string option.
        const OPERAND = 1 << 9;
        /// `[`, `|` or `]`
        const FORMATS = 1 << 10;
        /// `!_`
        const DROPS_EMPTY = 1 << 11;
        /// Values that equal an earlier one are dropped.
        const DISTINCT = 1 << 12;
        /// The regex sees one line at a time.
        const EACH_LINE = 1 << 13;

        const OVERLAPS = Self::EVERY_START.bits() | Self::EVERY_SUBSTRING.bits();
        /// Those that decide which matches are used.
        const OF_MATCHES = Self::PICKS.bits() | Self::SELECTS.bits() | Self::OVERLAPS.bits() | Self::PATTERNS.bits();
    }

    /// What a stage has to do with the rest of the run, beyond taking a text and giving one.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        /// A value depends on more than its own match and that match's groups.
        const READS_SURROUNDINGS = 1 << 0;
        const READS_HISTORY = 1 << 1;
        const DRAWS_RANDOM = 1 << 2;
        const PRINTS = 1 << 3;
        /// Its result is kept, because something reads it from the history.
        const IS_KEPT = 1 << 4;
        /// It can fail other than by a limit or a malformed regex.
        const MAY_FAIL = 1 << 5;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    pub twists: Twists,
    pub effects: Effects,
}

impl Conduct {
    /// What follows from the stage's type and options. Compiling adds the effects of its substitutions.
    pub fn of(Stage { kind, options, .. }: &Stage, effective_flags: Flags) -> Self {
        // Without `..`, a new option does not compile until it has its place here.
        let Options {
            string,
            regex,
            prefix,
            separator,
            suffix,
            overlap,
            unique,
            invert,
            swap,
            random,
            random_match,
            omit_empty,
            distinct_values,
            search_each_line,
            // These are read through `limit` and `reverses`.
            limits: _,
            reverse: _,
            reverse_with_direction: _,
            // These go into the regex, which is analysed itself.
            flags: _,
            anchoring: _,
            dotnet_search_start: _,
            // These only vary another twist or effect, or what becomes of one match.
            competing: _,
            count_from_left: _,
            limit_counts_mapped: _,
            cyclic: _,
            toggle_history: _,
            omit_groups: _,
            map_once: _,
        } = &**options;
        let uses = |is_given: bool, option: StageOption| is_given && option.is_used_by(kind);
        let is_random_match = uses(*random_match, StageOption::RandomMatch);
        let twists = [
            (Twists::PICKS, options.limit(0).is_some()),
            (Twists::TRIMS, options.limit(1).is_some()),
            (Twists::SELECTS, unique.is_some() || *invert || is_random_match),
            (Twists::EVERY_START, *overlap == Some(Overlap::EveryStart)),
            (Twists::EVERY_SUBSTRING, *overlap == Some(Overlap::EverySubstring)),
            (Twists::PATTERNS, matches!(kind, Kind::Atomic(_, rules) if rules.len() > 1)),
            (Twists::SWAPS, *swap),
            (Twists::REVERSES, uses(options.reverses(effective_flags), StageOption::Reverse)),
            (Twists::CHANCE, uses(*random, StageOption::Random)),
            (Twists::OPERAND, uses(regex.is_some(), StageOption::Regex) || uses(string.is_some(), StageOption::String)),
            (Twists::FORMATS, uses([prefix, separator, suffix] != [&None; 3], StageOption::ListFormat)),
            (Twists::DROPS_EMPTY, uses(*omit_empty, StageOption::Omit)),
            (Twists::DISTINCT, *distinct_values),
            (Twists::EACH_LINE, *search_each_line),
        ];
        let twists =
            twists.iter().fold(Twists::empty(), |all, &(twist, has_it)| if has_it { all | twist } else { all });
        let mut effects = match kind {
            Kind::Compound(Compound::Output(_), _) => Effects::PRINTS,
            Kind::Compound(Compound::Eval, _) | Kind::Atomic(Action::NumericSort, _) => Effects::MAY_FAIL,
            // The count is read from a text.
            Kind::Compound(Compound::Loop, _) if string.is_some() => Effects::MAY_FAIL,
            Kind::Atomic(..) if *swap => Effects::MAY_FAIL,
            _ => Effects::empty(),
        };
        effects.set(Effects::DRAWS_RANDOM, is_random_match || twists.contains(Twists::CHANCE));
        Self { twists, effects }
    }

    /// Whether the stage has no twist but these.
    #[inline]
    pub fn is_plain_but(self, allowed: Twists) -> bool {
        allowed.contains(self.twists)
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.twists.is_empty()
    }

    /// Whether it has any of these effects.
    #[inline]
    pub fn has(self, effects: Effects) -> bool {
        self.effects.intersects(effects)
    }
}

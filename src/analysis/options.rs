//! Which options each type of stage uses, and for what.

use crate::syntax::{Action, Compound, Kind, Stage};

/// An option that only some types of stage use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageOption {
    Regex,
    String,
    /// `^`
    Reverse,
    /// `?`
    Random,
    /// `@`
    RandomMatch,
    /// `$`
    Substitution,
    /// `[`, `|`, `]`
    ListFormat,
    /// `!_`, `!-`
    Omit,
    /// `!|`
    MapOnce,
}

impl StageOption {
    /// The letters of the atomic stages that use it.
    pub fn atomic_users(self) -> &'static str {
        match self {
            Self::Regex => "GAK",
            Self::String => "GAPK",
            Self::Reverse => "RLISGAONDVPTYK",
            Self::Random => "SGAONDV",
            Self::RandomMatch => "RCLISGAONDVPTY",
            Self::Substitution => "RLONDVP",
            Self::ListFormat => "LISGA",
            Self::Omit => "S",
            Self::MapOnce => "TY",
        }
    }

    pub fn is_used_by(self, kind: &Kind) -> bool {
        use StageOption::{Random, RandomMatch, Regex, Reverse, String};
        let used: &[Self] = match *kind {
            Kind::Atomic(action, _) => {
                return self.atomic_users().chars().any(|letter| Action::from_letter(letter) == Some(action));
            }
            Kind::Group { .. } | Kind::Compound(Compound::Loop | Compound::Conditional, _) => {
                &[Regex, String, Reverse, Random]
            }
            Kind::Compound(Compound::PerLine, _) => &[Regex, String, Reverse, Random, RandomMatch],
            Kind::Compound(Compound::PerMatch, _) => &[Regex, String, Reverse, RandomMatch],
            Kind::Compound(Compound::DryRun, _) => &[Regex, String, Reverse],
            Kind::Compound(Compound::Eval, _) => &[String, Reverse],
            Kind::Compound(Compound::Output(_), _) => &[String, Random],
        };
        used.contains(&self)
    }
}

/// How a stage reads its string option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringRole {
    /// As a substitution, with the whole text as the match.
    Evaluated,
    /// As a text to look for.
    Searched,
    /// As a text to write.
    Plain,
    /// The regex option is used instead.
    Outranked,
}

pub fn string_role(Stage { kind, options, .. }: &Stage) -> StringRole {
    match kind {
        Kind::Compound(Compound::Loop | Compound::Eval, _) => StringRole::Evaluated,
        Kind::Compound(Compound::Output(_), _) | Kind::Atomic(Action::Pad, _) => StringRole::Plain,
        _ if options.regex.is_some() => StringRole::Outranked,
        _ => StringRole::Searched,
    }
}

/// What each of the limits that the stage takes picks from.
pub fn limit_subjects(Stage { kind, options, .. }: &Stage) -> &'static [&'static str] {
    match kind {
        Kind::Atomic(action, _) => match action {
            Action::Replace | Action::List | Action::Reverse => &["matches", "characters of each value"],
            Action::Count if options.distinct_values => &["matches", "characters of each match"],
            Action::Split => &["matches", "items of the list", "groups"],
            Action::Grep | Action::AntiGrep => &["matches", "lines that match"],
            Action::Transliterate if options.limit_counts_mapped => &["matches", "mapped characters of each match"],
            Action::Deduplicate | Action::Transliterate | Action::CyclicTransliterate => {
                &["matches", "characters of each match"]
            }
            Action::Constant => &[],
            _ => &["matches"],
        },
        Kind::Compound(Compound::Loop, _) => &["rounds"],
        Kind::Compound(Compound::PerLine, _) => &["lines"],
        Kind::Compound(Compound::PerMatch, _) => &["matches"],
        Kind::Compound(Compound::Output(_), _) => &["characters printed"],
        _ => &[],
    }
}

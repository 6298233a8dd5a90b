//! A stage's regexes: where each is written, and what the parser is given for it.

use crate::diagnostic::{Error, Result};
use crate::regex::{Arguments, Flags, Pattern};
use crate::syntax::{Action, Anchoring, Kind, Lines, Options, Overlap, RuleText, Sets, Stage};
use crate::text::{self, LF, Span};

/// The original implements `w` with a group of its own, which shifts the numbers of named groups.
pub const GROUP_OF_W: &str = "_suffix";

/// The group that a stage's options add to each of its regexes.
pub fn extra_group(options: &Options) -> Option<Vec<u16>> {
    (options.overlap == Some(Overlap::EverySubstring)).then(|| text::units(GROUP_OF_W))
}

/// A regex before the stage's options act on it.
pub struct RegexText {
    pub units: Vec<u16>,
    /// `None` if it is a default or comes from the input.
    pub place: Option<Span>,
}

/// A regex as the parser is given it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assembled {
    pub units: Vec<u16>,
    pub flags: Flags,
    /// `w`
    pub every_end: bool,
}

impl RegexText {
    /// `place` is the rule's pattern without the sets of a transliteration.
    pub fn new(lines: &Lines, rule: &RuleText, place: Span) -> Self {
        match rule.default_regex {
            Some(default) if place.is_empty() => Self { units: text::units(default), place: None },
            _ => Self { units: lines.text(place).to_vec(), place: Some(place) },
        }
    }

    /// Wraps the regex for `a` or `l`, and tells where it starts in the result.
    ///
    /// The wrapping is textual, since programs rely on unbalanced parentheses breaking out of it.
    pub fn assemble(self, options: &Options, flags: Flags, arguments: &Arguments) -> (Assembled, usize) {
        let every_end = options.overlap == Some(Overlap::EverySubstring);
        let (before, after) = match options.anchoring {
            None => return (Assembled { units: self.units, flags, every_end }, 0),
            Some(Anchoring::Text) => (r"\A(?:", r")\z"),
            Some(Anchoring::Line) => ("(?m:^)(?:", ")(?m:$)"),
        };
        let end_of_comment = Pattern::ends_in_free_spacing(&self.units, flags, arguments).then_some(LF);
        let units = before.encode_utf16().chain(self.units).chain(end_of_comment).chain(after.encode_utf16()).collect();
        (Assembled { units, flags, every_end }, before.len())
    }
}

impl Assembled {
    /// A regex option, on which nothing acts.
    pub fn bare(units: &[u16], flags: Flags) -> Self {
        Self { units: units.to_vec(), flags, every_end: false }
    }

    pub fn parse(&self, arguments: &Arguments) -> Result<Pattern> {
        let extra_group = self.every_end.then(|| text::units(GROUP_OF_W));
        Pattern::parse_with(&self.units, self.flags, extra_group.as_deref(), arguments)
            .map_err(|error| Error::in_regex(error, &self.units))
    }
}

/// Where the regex of each of a stage's rules is written.
pub fn places<'a>(lines: &'a Lines, stage: &'a Stage) -> impl Iterator<Item = (&'a RuleText, Span)> {
    let (has_sets, rules) = match &stage.kind {
        Kind::Atomic(action, rules) if *action != Action::Constant => (action.transliterates(), &rules[..]),
        _ => (false, &[][..]),
    };
    rules.iter().enumerate().map(move |(index, rule)| {
        let sets_len = if has_sets && index == 0 { Sets::written_len(lines.text(rule.pattern)) } else { 0 };
        (rule, Span::new(rule.pattern.start() + sets_len, rule.pattern.end()))
    })
}

/// What is wrong with the sets that come before a transliteration's regex.
pub fn error_in_sets(lines: &Lines, stage: &Stage) -> Option<Error> {
    let Kind::Atomic(action, rules) = &stage.kind else { return None };
    let pattern = action.transliterates().then(|| rules[0].pattern)?;
    Sets::parse(lines.text(pattern), lines.dialect).err().map(|error| error.or_at(pattern))
}

/// Parses the regex of each of a stage's rules. It is `None` with `:`, where it comes from the input.
pub fn patterns<'a>(lines: &'a Lines, stage: &'a Stage, flags: Flags) -> impl Iterator<Item = Result<Option<Pattern>>> {
    places(lines, stage).map(move |(rule, place)| {
        // With `:` only the flags can be wrong.
        let swap = stage.options.swap;
        let text = if swap { RegexText { units: Vec::new(), place: None } } else { RegexText::new(lines, rule, place) };
        let (regex, offset) = text.assemble(&stage.options, flags, &lines.arguments);
        let pattern = regex.parse(&lines.arguments).map_err(|error| error.within(place, offset))?;
        Ok((!swap).then_some(pattern))
    })
}

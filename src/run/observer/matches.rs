//! The matches of one run of a stage, with their captures.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use crate::compile::Rule;
use crate::regex::Regex;
use crate::run::matches::MatchList;
use crate::text::{Span, Text};

use super::Snapshot;

/// No more than these are kept, so that a step costs little however long its text is.
const MOST_CAPTURES: usize = 10_000;

/// The matches that a stage works on, in text order.
#[derive(Clone, Debug)]
pub struct Matches {
    text: Snapshot,
    count: usize,
    /// Each with the index of its pattern's regex, unless it is text between matches under `=`.
    places: Vec<(Span, Option<usize>)>,
    replaced: Vec<Span>,
    regexes: Vec<Arc<Regex>>,
    /// In the order of their matches, and then of their groups.
    captures: Vec<Capture>,
}

#[derive(Clone, Copy, Debug)]
struct Capture {
    of_match: usize,
    slot: usize,
    span: Span,
}

/// Where a match is. Places count UTF-16 units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchPlace {
    /// The whole match.
    pub range: Range<usize>,
    /// Those that have captured, in the order of their numbers.
    pub groups: Vec<GroupPlaces>,
    /// Where the stage's result has what took the place of the match, if the stage works match by match in place.
    pub replacement: Option<Range<usize>>,
}

/// Where a group has captured.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupPlaces {
    /// The group's number.
    pub number: u32,
    /// The number, if it has no other name.
    pub name: String,
    /// Oldest first, so the last is the group's value.
    pub captures: Vec<Range<usize>>,
}

impl Matches {
    /// No more matches than these are looked at, so that a step costs little however long its text is.
    pub(crate) const MOST_SEEN: usize = 1000;

    /// For a stage that works in place, `replaced` has where in its result each of the first matches was replaced.
    pub(crate) fn new(text: &Text, matches: &MatchList, rules: &[Rule], replaced: &[Span]) -> Self {
        let (mut places, mut captures) = (Vec::new(), Vec::new());
        for of_match in 0..matches.len().min(Self::MOST_SEEN) {
            let found = matches.get(of_match);
            let columns = found.rule().map_or(0..0, |rule| rules[rule].columns_of_all_captures());
            for (slot, column) in (1..).zip(columns) {
                let all = matches.records.every(found.first_cell as usize + column);
                // Past the limit each group of this last match still gets its value.
                let latest = &all[all.len().saturating_sub(MOST_CAPTURES.saturating_sub(captures.len()).max(1))..];
                captures.extend(latest.iter().map(|&span| Capture { of_match, slot, span }));
            }
            places.push((found.span, found.rule()));
            if captures.len() >= MOST_CAPTURES {
                break;
            }
        }
        let regexes = rules.iter().filter(|_| !captures.is_empty()).map(|rule| rule.regex.clone()).collect();
        Self { text: Snapshot::of(text), count: matches.len(), places, replaced: replaced.to_vec(), regexes, captures }
    }

    /// What was searched. That is the stage's input, unless it has `:`.
    pub fn text(&self) -> &Snapshot {
        &self.text
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The first 1,000, or fewer if those have 10,000 captures.
    pub fn listed(&self) -> Vec<MatchPlace> {
        let mut replaced = self.replaced.iter().map(|span| span.range());
        let place = |(span, _): &(Span, _)| MatchPlace {
            range: span.range(),
            groups: Vec::new(),
            replacement: replaced.next(),
        };
        let mut listed: Vec<_> = self.places.iter().map(place).collect();
        let names: Vec<HashMap<u32, &[u16]>> = self
            .regexes
            .iter()
            .map(|regex| regex.pattern.groups.words().map(|(word, number)| (number, word)).collect())
            .collect();
        for captures in self.captures.chunk_by(|left, right| (left.of_match, left.slot) == (right.of_match, right.slot))
        {
            let Capture { of_match, slot, .. } = captures[0];
            let rule = self.places[of_match].1.unwrap_or(0);
            let number = self.regexes[rule].pattern.groups.numbers()[slot];
            listed[of_match].groups.push(GroupPlaces {
                number,
                name: names[rule]
                    .get(&number)
                    .map_or_else(|| number.to_string(), |word| String::from_utf16_lossy(word)),
                captures: captures.iter().map(|capture| capture.span.range()).collect(),
            });
        }
        listed
    }
}

//! The places that name the same group or the same stage.

use std::ops::Range;

use crate::analysis::history::{Absence, Record};
use crate::analysis::regex::GROUP_OF_W;
use crate::inspect::outline::Outline;
use crate::inspect::written;
use crate::regex::GroupName;
use crate::syntax::{Part, StageId};
use crate::text::{self, Span};
use crate::{Argument, Source};

use super::groups::{self, Mention};

/// Every place that has to do with one group or stage.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mentions {
    /// A group's openers, of which there can be several, or a stage's first line.
    pub definitions: Vec<Range<usize>>,
    /// What reads it.
    pub uses: Vec<Range<usize>>,
}

/// For the group, the reference or else the stage at `offset`.
pub fn mentions_at(source: &Source, offset: usize) -> Option<Mentions> {
    super::with_outline(source, |outline| {
        let Some((all, index)) = groups::at(outline, offset) else { return of_stage_at(outline, offset) };
        let (definitions, uses): (Vec<_>, Vec<_>) =
            all.iter().filter(|other| other.is_same_group(&all[index])).partition(|mention| mention.defines);
        let ranges = |mentions: Vec<&Mention>| mentions.iter().map(|mention| mention.span.range()).collect();
        Some(Mentions { definitions: ranges(definitions), uses: ranges(uses) })
    })
}

fn of_stage_at(outline: &Outline<'_>, offset: usize) -> Option<Mentions> {
    let (stages, reads) = (&outline.tree.stages, history_reads(outline));
    let read = super::touched(reads.iter().copied(), offset);
    // A compound's character lies within the line of an atomic stage.
    let written = (0..stages.len()).filter(|&id| !stages[id].is_implicit && stages[id].span.range().contains(&offset));
    let stage = read.or_else(|| written.min_by_key(|&id| stages[id].span.len()))?;
    let uses: Vec<_> = reads.iter().filter(|&&(read, _)| read == stage).map(|(_, span)| span.range()).collect();
    (!uses.is_empty()).then(|| Mentions { definitions: vec![stages[stage].span.range()], uses })
}

/// Each reference to the history that is known to mean one stage.
fn history_reads(outline: &Outline<'_>) -> Vec<(StageId, Span)> {
    let mut reads = Vec::new();
    for written in (0..outline.tree.stages.len()).flat_map(|id| written::substitutions(outline, id)).flatten() {
        for (expr, reference) in written.references() {
            if let Part::History(lookback) = reference.part
                && let Record::ResultOf(stage) | Record::Missing(Absence::NotYetRun(stage)) =
                    outline.history.record(written.stage, lookback)
            {
                reads.push((stage, written.place_of(expr)));
            }
        }
    }
    reads
}

/// A named group, as it is about to get another name.
#[derive(Clone, Debug)]
pub struct Renaming {
    /// Where the name was asked for.
    pub range: Range<usize>,
    /// Each place where it is written, that one included.
    pub ranges: Vec<Range<usize>>,
    /// The names that already mean something else there.
    taken: Vec<Vec<u16>>,
}

impl Renaming {
    /// The error says why there is nothing to rename.
    pub fn at(source: &Source, offset: usize) -> Result<Self, &'static str> {
        let found = super::with_outline(source, |outline| groups::at(outline, offset));
        let (all, index) = found.ok_or("only a named group can be renamed")?;
        let GroupName::Word(_) = &all[index].name else { return Err("only a named group can be renamed") };
        // A substitution can read the groups of all the patterns of its stage, so they share their names.
        let (same, others): (Vec<_>, Vec<_>) = all.iter().partition(|other| other.name == all[index].name);
        if !same.iter().any(|mention| mention.defines) {
            return Err("this stage has no group of that name");
        }
        let words = others.into_iter().filter_map(|other| match &other.name {
            GroupName::Word(word) => Some(word.clone()),
            GroupName::Number(_) => None,
        });
        let arguments = source.lines.arguments.names().map(<[u16]>::to_vec);
        Ok(Self {
            range: all[index].name_span.range(),
            ranges: same.iter().map(|mention| mention.name_span.range()).collect(),
            taken: words.chain(arguments).chain([text::units(GROUP_OF_W)]).collect(),
        })
    }

    /// Why the group cannot have this name, if it cannot.
    pub fn objection(&self, name: &str) -> Option<&'static str> {
        let is_taken = self.taken.contains(&text::units(name));
        Argument::new(name, "").err().or(is_taken.then_some("that name is already in use in this stage"))
    }
}

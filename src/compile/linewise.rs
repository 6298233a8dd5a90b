//! Finds stages that cannot tell whether they are given a text whole or in pieces cut at LFs.
//!
//! Such stages can run on several threads, and a program made only of them can stream its input.

use crate::analysis::conduct::{Effects, Twists};
use crate::syntax::{Action, Compound, Kind, Print, StageId};
use crate::text::LF;

use super::{Cache, Compiled, Plan};

/// What would show the order in which the pieces are worked on.
const ORDERED: Effects = Effects::PRINTS.union(Effects::DRAWS_RANDOM).union(Effects::READS_HISTORY);

/// How the results for the pieces make the result for the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// Joined with LFs.
    Lines,
    /// The same, but a piece whose list has no items contributes no line.
    List,
    /// They are numbers, to be added up.
    Sum,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub stage: StageId,
    pub merge: Merge,
    /// Run the stage on each line, instead of on the piece. The merged result is then to be printed, with an LF.
    pub each_line: bool,
}

/// A whole program that can stream: its stages, and whether an LF follows their result.
#[derive(Debug)]
pub struct Chain {
    pub links: Vec<Link>,
    pub ends_with_lf: bool,
}

impl Compiled {
    /// How a stage's results merge, if it can run on pieces. An eval inside it may still turn out to be random.
    pub fn link(&self, id: StageId, cache: &mut Cache) -> Option<Link> {
        let merge = match self.tree.stages[id].kind {
            Kind::Atomic(action, _) => self.merge_of_atomic(id, action, cache)?,
            Kind::Compound(Compound::PerLine, inner) if self.plans[id].conduct.is_plain() => {
                match self.bare_output(inner) {
                    // Printing each line with an LF comes to the same as printing them all with one.
                    Some((Print::Line, printed)) if self.is_isolated(printed) => {
                        return Some(Link { stage: printed, merge: Merge::Lines, each_line: true });
                    }
                    _ => self.is_isolated(inner).then_some(Merge::Lines)?,
                }
            }
            _ => return None,
        };
        Some(Link { stage: id, merge, each_line: false })
    }

    /// The program as a chain, if it is one and cannot fail: output that has been streamed cannot be taken back.
    pub fn chain(&self, cache: &mut Cache) -> Option<Chain> {
        let stages = &self.tree.stages;
        let (&last, before) = self.tree.top.split_last().filter(|_| self.history.is_empty())?;
        let (printed, last_link, print) = match self.bare_output(last) {
            Some((print @ (Print::Result | Print::Line), inner)) => (Some(inner), None, print),
            _ => (None, Some(self.link(last, cache).filter(|link| link.each_line)?), Print::Line),
        };

        let mut links = Vec::new();
        let mut pending: Vec<StageId> = before.iter().copied().chain(printed).rev().collect();
        while let Some(id) = pending.pop() {
            match &stages[id].kind {
                Kind::Group { members, .. } if self.plans[id].conduct.is_plain() => {
                    pending.extend(members.iter().rev())
                }
                _ => links.push(self.link(id, cache).filter(|link| !link.each_line)?),
            }
        }
        links.extend(last_link);
        let sums_early = links.iter().rev().skip(1).any(|link| link.merge == Merge::Sum);
        let cannot_fail = |(id, plan): (StageId, &Plan)| {
            !plan.conduct.has(Effects::MAY_FAIL) && (plan.constant.is_some() || self.prepared(id, cache).is_ok())
        };
        let is_safe = !sums_early && self.plans.iter().enumerate().all(cannot_fail);
        is_safe.then_some(Chain { links, ends_with_lf: print == Print::Line })
    }

    /// What an output stage without options prints, and the stage inside it.
    pub fn bare_output(&self, id: StageId) -> Option<(Print, StageId)> {
        let Kind::Compound(Compound::Output(print), inner) = self.tree.stages[id].kind else { return None };
        self.plans[id].conduct.is_plain().then_some((print, inner))
    }

    fn merge_of_atomic(&self, id: StageId, action: Action, cache: &mut Cache) -> Option<Merge> {
        // The second limit does no harm where it picks within a match.
        let (merge, allowed) = match action {
            Action::Replace | Action::Reverse | Action::Transliterate => (Merge::Lines, Twists::TRIMS),
            Action::Split | Action::Grep | Action::AntiGrep => (Merge::List, Twists::EACH_LINE),
            Action::List => (Merge::List, Twists::TRIMS),
            Action::Count => (Merge::Sum, Twists::TRIMS),
            _ => return None,
        };
        let conduct = self.plans[id].conduct;
        if !conduct.is_plain_but(allowed) || conduct.has(ORDERED | Effects::READS_SURROUNDINGS) {
            return None;
        }
        let prepared = self.prepared(id, cache).ok()?;
        let keeps_to_lines = match &prepared.mapping {
            Some(mapping) if prepared.maps_everything => conduct.is_plain() && mapping.map(LF).is_none(),
            _ => prepared.stays_within_lines || (action != Action::Split && conduct.twists.contains(Twists::EACH_LINE)),
        };
        keeps_to_lines.then_some(merge)
    }

    /// Whether a stage, with all inside it, leaves no trace and draws on nothing but its input.
    fn is_isolated(&self, id: StageId) -> bool {
        !self.history.reads_results() && !self.plans[id].all_effects.intersects(ORDERED)
    }
}

//! Finds stages that cannot tell whether they are given a text whole or in pieces cut at LFs.
//!
//! Such stages can run on several threads, and a program made only of them can stream its input.

use crate::regex::Regex;
use crate::syntax::{Action, Compound, Kind, Options, Print, StageId};
use crate::text::LF;

use super::{Cache, Compiled};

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
        let stage = &self.tree.stages[id];
        let merge = match stage.kind {
            Kind::Atomic(action, _) => self.merge_of_atomic(id, action, cache)?,
            Kind::Compound(Compound::PerLine, inner) if is_bare(&stage.options) => match self.bare_output(inner) {
                // Printing each line with an LF comes to the same as printing them all with one.
                Some((Print::Line, printed)) if self.is_isolated(printed) => {
                    return Some(Link { stage: printed, merge: Merge::Lines, each_line: true });
                }
                _ => self.is_isolated(inner).then_some(Merge::Lines)?,
            },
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
                Kind::Group { members, .. } if is_bare(&stages[id].options) => pending.extend(members.iter().rev()),
                _ => links.push(self.link(id, cache).filter(|link| !link.each_line)?),
            }
        }
        links.extend(last_link);
        let sums_early = links.iter().rev().skip(1).any(|link| link.merge == Merge::Sum);
        let is_safe = !sums_early && (0..stages.len()).all(|id| self.cannot_fail(id, cache));
        is_safe.then_some(Chain { links, ends_with_lf: print == Print::Line })
    }

    /// The regex of a link whose result comes only from the lines in which that matches.
    pub fn line_filter(&self, link: Link, cache: &mut Cache) -> Option<&Regex> {
        let ignores_others =
            matches!(self.tree.stages[link.stage].kind, Kind::Atomic(Action::Count | Action::Grep | Action::List, _));
        match &self.prepared(link.stage, cache).ok().filter(|_| ignores_others && !link.each_line)?.rules[..] {
            [only] => Some(&only.regex),
            _ => None,
        }
    }

    fn bare_output(&self, id: StageId) -> Option<(Print, StageId)> {
        let stage = &self.tree.stages[id];
        let Kind::Compound(Compound::Output(print), inner) = stage.kind else { return None };
        is_bare(&stage.options).then_some((print, inner))
    }

    fn merge_of_atomic(&self, id: StageId, action: Action, cache: &mut Cache) -> Option<Merge> {
        let options = &self.tree.stages[id].options;
        let is_plain =
            options.takes_every_match() && options.overlap.is_none() && !options.swap && !options.distinct_values;
        if !is_plain || action == Action::Constant || options.has_condition() || !options.lists_lines() {
            return None;
        }
        let prepared = self.prepared(id, cache).ok()?;
        let template = &prepared.rules.first()?.template;
        let is_reversed = options.reverses(self.plans[id].flags);
        if is_reversed || options.random || template.is_random || !prepared.is_self_contained {
            return None;
        }
        let picks_items = options.limit(1).is_some();
        match action {
            Action::Transliterate if prepared.maps_everything => {
                (!picks_items && prepared.mapping.as_ref()?.map(LF).is_none()).then_some(Merge::Lines)
            }
            _ if !template.history.is_empty() => None,
            Action::Grep | Action::AntiGrep if !picks_items && options.search_each_line => Some(Merge::List),
            _ if !prepared.stays_within_lines => None,
            Action::Replace | Action::Reverse | Action::Transliterate => Some(Merge::Lines),
            Action::Split if options.omit_empty => None,
            Action::Split | Action::Grep | Action::AntiGrep if !picks_items => Some(Merge::List),
            Action::List => Some(Merge::List),
            Action::Count => Some(Merge::Sum),
            _ => None,
        }
    }

    /// Whether a stage, with all inside it, leaves no trace and draws on nothing but its input.
    fn is_isolated(&self, id: StageId) -> bool {
        let mut first = id;
        while let Some(&child) = self.tree.stages[first].kind.children().first() {
            first = child;
        }
        !self.history.reads_results()
            && (first..=id).all(|id| {
                let stage = &self.tree.stages[id];
                let prints = matches!(stage.kind, Kind::Compound(Compound::Output(_), _));
                let mut templates = self.plans[id].all_templates();
                let is_random = stage.options.random || stage.options.random_match;
                !prints && !is_random && templates.all(|template| !template.is_random && template.history.is_empty())
            })
    }

    fn cannot_fail(&self, id: StageId, cache: &mut Cache) -> bool {
        let stage = &self.tree.stages[id];
        let plan = &self.plans[id];
        plan.all_templates().all(|template| !template.may_fail)
            && match stage.kind {
                Kind::Atomic(Action::NumericSort, _) | Kind::Compound(Compound::Eval, _) => false,
                Kind::Atomic(Action::Constant, _) | Kind::Group { .. } => true,
                Kind::Atomic(..) => !stage.options.swap && self.prepared(id, cache).is_ok(),
                Kind::Compound(..) => plan.argument.is_none(),
            }
    }
}

fn is_bare(options: &Options) -> bool {
    options.limit(0).is_none()
        && !options.has_condition()
        && !options.reverse
        && !options.random
        && !options.random_match
}

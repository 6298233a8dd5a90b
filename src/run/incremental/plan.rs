//! Which stages of a loop can work near edits only.

use std::ops::Range;

use crate::analysis::conduct::{Effects, Twists};
use crate::analysis::until::Until;
use crate::compile::{Cache, Compiled, Mapping, Merge, Prepared, Rule};
use crate::regex::Regex;
use crate::syntax::{Action, Compound, Kind, Limit, StageId};

use super::candidates::Candidates;

/// Stages that lie deeper in the loop than this run on the whole text.
pub const DEEPEST: usize = 8;
/// Each edit is reported to every search, so the cost of a round grows with the square of their number.
const MOST_SEARCHES: usize = 1 << 10;

/// An index into [`Planner::searches`].
pub type SearchId = usize;

pub struct Node<'p> {
    pub id: StageId,
    pub step: Step<'p>,
}

pub enum Step<'p> {
    /// `R` or `T` with one regex, from left to right. The limit picks matches, and needs only the first few to do so.
    Replace {
        search: SearchId,
        prepared: &'p Prepared,
        limit: Limit,
    },
    /// Any other `R` or `T` with regexes.
    Listed(Listed<'p>),
    Sleeper(Sleeper),
    /// `T` without a regex.
    Map {
        search: SearchId,
        mapping: &'p Mapping,
    },
    /// A group or a conditional. With no condition it takes the first branch.
    Branch {
        condition: Option<Condition>,
        branches: [Vec<Node<'p>>; 2],
    },
    Loop(Box<Loop<'p>>),
    /// Any other stage. It gets the whole text, so it is only allowed where it may seldom run.
    Whole,
}

pub struct Listed<'p> {
    /// One for each pattern.
    pub searches: Range<SearchId>,
    pub prepared: &'p Prepared,
    pub limit: Limit,
    pub is_competing: bool,
    /// The limit counts from the left, and the scan goes from the right.
    pub counts_against_scan: bool,
}

/// It has at least one of the two.
pub struct Sleeper {
    pub sleep: Option<Sleep>,
    /// The positions that edits have touched, for a stage that treats each line on its own.
    pub lines: Option<SearchId>,
}

/// When a stage is sure to change nothing.
pub enum Sleep {
    WithoutMatch(Range<SearchId>),
    WithMatchInOnlyLine(SearchId),
}

#[derive(Clone, Copy)]
pub struct Condition {
    pub search: SearchId,
    pub is_negated: bool,
}

pub struct Loop<'p> {
    pub until: Until,
    pub condition: Option<Condition>,
    pub body: Node<'p>,
}

pub struct Planner<'p, 'c> {
    pub program: &'p Compiled,
    pub cache: &'c mut Cache,
    /// Whether the text holds a match now.
    pub occurs: &'c mut dyn FnMut(&Regex) -> bool,
    /// A stage that reads far is to sleep while it lacks a literal, even if it could work by edits.
    pub prefers_sleep: bool,
    /// Some stage could sleep if the text lacked a literal, as it may later.
    pub may_fit_later: bool,
    pub searches: Vec<Candidates<'p>>,
    /// A step limit has to see the stages inside a `%` run on every line.
    pub counts_steps: bool,
    /// Some stage has to know whether the text has several lines.
    pub counts_lines: bool,
}

impl<'p> Planner<'p, '_> {
    /// `None` if every round would have to run a stage on the whole text.
    pub fn plan_loop(&mut self, id: StageId, until: Until, depth: usize) -> Option<Loop<'p>> {
        let condition = match until {
            Until::Chance => return None,
            Until::Condition => Some(self.condition(id)?),
            Until::Unchanged { .. } | Until::Rounds(_) => None,
        };
        Some(Loop { until, condition, body: self.local(self.program.tree.inner(id), depth)? })
    }

    fn search(&mut self, regex: Option<&'p Regex>) -> Option<SearchId> {
        let regex = if let Some(regex) = regex { Some((regex, regex.window()?)) } else { None };
        self.searches.push(Candidates::new(regex));
        Some(self.searches.len() - 1).filter(|&search| search < MOST_SEARCHES)
    }

    fn condition(&mut self, id: StageId) -> Option<Condition> {
        let regex = self.program.plans[id].matcher.as_deref()?;
        let is_negated = self.program.tree.stages[id].options.reverse;
        Some(Condition { search: self.search(Some(regex))?, is_negated })
    }

    fn searches(&mut self, rules: &'p [Rule]) -> Option<Range<SearchId>> {
        let first = self.searches.len();
        rules.iter().try_for_each(|rule| self.search(Some(&rule.regex)).map(drop))?;
        Some(first..first + rules.len())
    }

    /// Keeps the searches that planning has added only if it has succeeded.
    fn attempt<T>(&mut self, plan: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let searches = self.searches.len();
        plan(self).or_else(|| {
            self.searches.truncate(searches);
            None
        })
    }

    fn local_or_whole(&mut self, id: StageId, depth: usize) -> Node<'p> {
        self.local(id, depth).unwrap_or(Node { id, step: Step::Whole })
    }

    fn local(&mut self, id: StageId, depth: usize) -> Option<Node<'p>> {
        if depth == DEEPEST || self.program.plans[id].conduct.has(Effects::DRAWS_RANDOM | Effects::IS_KEPT) {
            return None;
        }
        let step = self
            .attempt(|this| this.prefers_sleep.then(|| this.dormant(id))?)
            .or_else(|| self.attempt(|this| this.by_edits(id, depth)))
            .or_else(|| self.attempt(|this| this.sleeper(id)))
            .or_else(|| self.attempt(|this| this.dormant(id)))?;
        Some(Node { id, step })
    }

    fn by_edits(&mut self, id: StageId, depth: usize) -> Option<Step<'p>> {
        let program = self.program;
        let (stage, conduct) = (&program.tree.stages[id], program.plans[id].conduct);
        let allowed =
            if stage.kind.children().is_empty() { Twists::PATTERNS } else { Twists::OPERAND | Twists::REVERSES };
        if !conduct.is_plain_but(allowed | Twists::PICKS) || conduct.has(Effects::READS_SURROUNDINGS) {
            return None;
        }
        Some(match stage.kind {
            Kind::Atomic(Action::Replace | Action::Transliterate, _) => self.atomic(id)?,
            Kind::Group { ref members, .. } if !stage.options.has_condition() => {
                let members = members.iter().map(|&member| self.local(member, depth + 1)).collect::<Option<_>>()?;
                Step::Branch { condition: None, branches: [members, Vec::new()] }
            }
            Kind::Group { .. } | Kind::Compound(Compound::Conditional, _) => {
                let (condition, members) = (Some(self.condition(id)?), stage.kind.children());
                let branches: [&[StageId]; 2] = members.split_at(members.len().min(1)).into();
                let mut branch = |ids: &[StageId]| ids.iter().map(|&id| self.local_or_whole(id, depth + 1)).collect();
                Step::Branch { condition, branches: branches.map(&mut branch) }
            }
            Kind::Compound(Compound::Loop, _) => {
                Step::Loop(Box::new(self.plan_loop(id, Until::written(&stage.options)?, depth + 1)?))
            }
            _ => return None,
        })
    }

    fn atomic(&mut self, id: StageId) -> Option<Step<'p>> {
        let options = &self.program.tree.stages[id].options;
        let (prepared, limit) = (self.program.prepared(id, self.cache).ok()?, options.limit(0));
        if let (None, Some(mapping), true) = (limit, &prepared.mapping, prepared.maps_everything) {
            return Some(Step::Map { search: self.search(None)?, mapping });
        }
        let searches = self.searches(&prepared.rules)?;
        let needs_count = limit.is_some_and(|limit| limit.items_needed() == usize::MAX);
        let limit = limit.unwrap_or(Limit::ALL);
        Some(if searches.len() > 1 || prepared.runs_backward() || needs_count {
            let counts_against_scan = prepared.runs_backward() && options.count_from_left;
            Step::Listed(Listed { searches, prepared, limit, is_competing: options.competing, counts_against_scan })
        } else {
            Step::Replace { search: searches.start, prepared, limit }
        })
    }

    fn sleeper(&mut self, id: StageId) -> Option<Step<'p>> {
        let (stage, plan) = (&self.program.tree.stages[id], &self.program.plans[id]);
        let may_take_lines = match stage.kind {
            // It could make up for a line that it drops with one that it adds.
            Kind::Atomic(Action::List, _) => false,
            Kind::Atomic(..) => true,
            _ => !self.counts_steps && !plan.all_effects.contains(Effects::MAY_FAIL),
        };
        let link = may_take_lines.then(|| self.program.link(id, self.cache)).flatten();
        let link = link.filter(|link| link.merge != Merge::Sum && !link.each_line);
        let lines = link.and_then(|_| self.search(None));
        let sleep = self.attempt(|this| this.sleep(id));
        (sleep.is_some() || lines.is_some()).then_some(Step::Sleeper(Sleeper { sleep, lines }))
    }

    /// A stage that reads far, and sleeps until the text holds a literal that its pattern needs and now lacks.
    fn dormant(&mut self, id: StageId) -> Option<Step<'p>> {
        let plan = &self.program.plans[id];
        let is_per_line = matches!(self.program.tree.stages[id].kind, Kind::Compound(Compound::PerLine, _))
            && plan.conduct.is_plain_but(Twists::PICKS)
            && !plan.all_effects.intersects(Effects::DRAWS_RANDOM | Effects::IS_KEPT)
            && !self.counts_steps;
        let (action, rules) = self.first_rules(if is_per_line { self.program.tree.inner(id) } else { id })?;
        let reads_far = |rule: &Rule| rule.regex.window().is_none_or(|window| window.has_runs());
        if action == Action::Grep || !(is_per_line || rules.iter().any(reads_far)) {
            return None;
        }
        let first = self.searches.len();
        for landmarks in rules.iter().map(|rule| rule.regex.landmarks()) {
            self.may_fit_later |= !landmarks.is_empty();
            let absent = landmarks.iter().find(|landmark| !(self.occurs)(landmark))?;
            self.search(Some(absent))?;
        }
        Some(Step::Sleeper(Sleeper { sleep: Some(Sleep::WithoutMatch(first..self.searches.len())), lines: None }))
    }

    fn sleep(&mut self, id: StageId) -> Option<Sleep> {
        let (action, rules) = self.first_rules(id)?;
        let searches = self.searches(rules)?;
        self.counts_lines |= action == Action::Grep;
        Some(if action == Action::Grep {
            Sleep::WithMatchInOnlyLine(searches.start)
        } else {
            Sleep::WithoutMatch(searches)
        })
    }

    /// The rules that could give a stage's first match, if it is a `G` or changes nothing without a match.
    fn first_rules(&mut self, id: StageId) -> Option<(Action, &'p [Rule])> {
        use Action::{AntiGrep, CyclicTransliterate, Deduplicate, Grep, NumericSort, Pad, Replace, Reverse, Sort};
        let (stage, conduct) = (&self.program.tree.stages[id], self.program.plans[id].conduct);
        let Kind::Atomic(action, _) = stage.kind else { return None };
        let allowed = match action {
            Replace
            | Action::Transliterate
            | CyclicTransliterate
            | Reverse
            | Pad
            | Sort
            | NumericSort
            | Deduplicate => Twists::OF_MATCHES | Twists::TRIMS | Twists::REVERSES | Twists::OPERAND,
            AntiGrep | Action::Split => Twists::OF_MATCHES,
            Grep => Twists::empty(),
            _ => return None,
        };
        if !conduct.is_plain_but(allowed) || stage.options.invert {
            return None;
        }
        let prepared = self.program.prepared(id, self.cache).ok().filter(|prepared| !prepared.maps_everything)?;
        Some((action, if stage.options.competing { &prepared.rules } else { &prepared.rules[..1] }))
    }
}

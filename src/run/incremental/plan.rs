//! Which stages of a loop can work near edits only.

use crate::analysis::conduct::{Effects, Twists};
use crate::analysis::until::Until;
use crate::compile::{Cache, Compiled, Mapping, Prepared};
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
    /// `R`, or `T` with a regex. The limit picks matches, and needs only the first few to do so.
    Replace {
        search: SearchId,
        prepared: &'p Prepared,
        limit: Limit,
    },
    /// `T` without a regex.
    Map {
        search: SearchId,
        mapping: &'p Mapping,
    },
    /// A group or a conditional. With no condition it takes the first branch.
    Branch {
        condition: Option<Condition<'p>>,
        branches: [Vec<Node<'p>>; 2],
    },
    Loop(Box<Loop<'p>>),
    /// Any other stage. It gets the whole text, so it is only allowed where it may seldom run.
    Whole,
}

#[derive(Clone, Copy)]
pub struct Condition<'p> {
    pub search: SearchId,
    pub regex: &'p Regex,
    pub is_negated: bool,
}

pub struct Loop<'p> {
    pub until: Until,
    pub condition: Option<Condition<'p>>,
    pub body: Node<'p>,
}

pub struct Planner<'p, 'c> {
    pub program: &'p Compiled,
    pub cache: &'c mut Cache,
    pub searches: Vec<Candidates<'p>>,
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

    fn condition(&mut self, id: StageId) -> Option<Condition<'p>> {
        let regex = self.program.plans[id].matcher.as_deref()?;
        let is_negated = self.program.tree.stages[id].options.reverse;
        Some(Condition { search: self.search(Some(regex))?, regex, is_negated })
    }

    fn local_or_whole(&mut self, id: StageId, depth: usize) -> Node<'p> {
        let searches = self.searches.len();
        self.local(id, depth).unwrap_or_else(|| {
            self.searches.truncate(searches);
            Node { id, step: Step::Whole }
        })
    }

    fn local(&mut self, id: StageId, depth: usize) -> Option<Node<'p>> {
        let program = self.program;
        let (stage, conduct) = (&program.tree.stages[id], program.plans[id].conduct);
        let allowed =
            if stage.kind.children().is_empty() { Twists::empty() } else { Twists::OPERAND | Twists::REVERSES };
        let is_fit = conduct.is_plain_but(allowed | Twists::PICKS)
            && !conduct.has(Effects::DRAWS_RANDOM | Effects::IS_KEPT | Effects::READS_SURROUNDINGS);
        if depth == DEEPEST || !is_fit {
            return None;
        }
        let step = match stage.kind {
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
        };
        Some(Node { id, step })
    }

    fn atomic(&mut self, id: StageId) -> Option<Step<'p>> {
        let limit = self.program.tree.stages[id].options.limit(0);
        let prepared = self.program.prepared(id, self.cache).ok()?;
        Some(match (limit, &prepared.mapping) {
            (Some(limit), _) if limit.items_needed() == usize::MAX => return None,
            (None, Some(mapping)) if prepared.maps_everything => Step::Map { search: self.search(None)?, mapping },
            _ => {
                let search = self.search(Some(&prepared.rules[0].regex))?;
                Step::Replace { search, prepared, limit: limit.unwrap_or(Limit::ALL) }
            }
        })
    }
}

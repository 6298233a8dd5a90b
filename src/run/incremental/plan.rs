//! Which stages of a loop can work near edits only.

use crate::compile::{Cache, Compiled, Mapping, Prepared};
use crate::regex::Regex;
use crate::run::loops::Until;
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
    pub id: StageId,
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
    pub fn plan_loop(&mut self, id: StageId, inner: StageId, until: Until, depth: usize) -> Option<Loop<'p>> {
        let condition = match until {
            Until::Chance => return None,
            Until::Condition => Some(self.condition(id)?),
            Until::Unchanged { .. } | Until::Rounds(_) => None,
        };
        Some(Loop { id, until, condition, body: self.local(inner, depth)? })
    }

    fn search(&mut self, regex: Option<&'p Regex>) -> Option<SearchId> {
        let regex = if let Some(regex) = regex { Some((regex, regex.window()?)) } else { None };
        self.searches.push(Candidates::new(regex));
        Some(self.searches.len() - 1).filter(|&search| search < MOST_SEARCHES)
    }

    fn condition(&mut self, id: StageId) -> Option<Condition<'p>> {
        let regex = self.program.plans[id].matcher.as_deref()?;
        Some(Condition {
            search: self.search(Some(regex))?,
            regex,
            is_negated: self.program.tree.stages[id].options.reverse,
        })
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
        let (stage, plan) = (&program.tree.stages[id], &program.plans[id]);
        let is_read = |number| program.history.recent > 0 || program.history.reads_stage(number);
        if depth == DEEPEST || stage.options.random || plan.history_number.is_some_and(is_read) {
            return None;
        }
        let step = match stage.kind {
            Kind::Atomic(action @ (Action::Replace | Action::Transliterate), _) => self.atomic(id, action)?,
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
            Kind::Compound(Compound::Loop, inner) => {
                Step::Loop(Box::new(self.plan_loop(id, inner, Until::written(program, id)?, depth + 1)?))
            }
            _ => return None,
        };
        Some(Node { id, step })
    }

    fn atomic(&mut self, id: StageId, action: Action) -> Option<Step<'p>> {
        let (program, options) = (self.program, &self.program.tree.stages[id].options);
        let limit = options.limit(0);
        let selects_plainly =
            options.unique.is_none() && !options.random_match && !options.invert && options.overlap.is_none();
        let is_plain = selects_plainly
            && !options.swap
            && options.limit(1).is_none()
            && !options.reverses(program.plans[id].flags);
        if !is_plain || limit.is_some_and(|limit| limit.items_needed() == usize::MAX) {
            return None;
        }
        let prepared = program.prepared(id, self.cache).ok()?;
        let [rule] = &prepared.rules[..] else { return None };
        if action == Action::Transliterate && prepared.maps_everything && limit.is_none() && options.anchoring.is_none()
        {
            return Some(Step::Map { search: self.search(None)?, mapping: prepared.mapping.as_ref()? });
        }
        if !prepared.is_self_contained || rule.template.is_random {
            return None;
        }
        Some(Step::Replace { search: self.search(Some(&rule.regex))?, prepared, limit: limit.unwrap_or(Limit::ALL) })
    }
}

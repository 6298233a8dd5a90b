//! Loops that edit a long text in a few places each round, at the cost of those edits.
//!
//! The text becomes a [`Rope`]. Each regex keeps the [`Candidates`] at which it may match: where it did last time, and
//! near enough to an edit for its [window](crate::regex::locality::Window) to see that. A [`Snapshot`] tells from the
//! edits whether a round changed anything. When the edits get so dense that searching the whole text would be cheaper,
//! the loop goes back to that.

mod candidates;
mod edits;
mod plan;
mod snapshot;
mod stages;

use std::sync::Arc;

use crate::analysis::until::Until;
use crate::compile::Compiled;
use crate::diagnostic::{Error, Result, SHOWN_TEXT};
use crate::limits::{Limits, MAX_TOTAL_NESTING};
use crate::syntax::StageId;
use crate::text::{Rope, Span, Text};

use candidates::{Candidates, Work};
use edits::Edits;
use plan::{DEEPEST, Loop, Node, Planner, SearchId, Step};
use snapshot::Snapshot;

use super::{FastPaths, Machine};

/// A search for a literal passes this many units in the time that another takes for one.
const LITERAL_SPEED: usize = 8;
/// A search costs as much as keeping this many entries of a list.
const ENTRIES_PER_SEARCH: usize = 8;

/// How rounds on a rope came to an end.
pub enum Exit {
    Ended,
    /// They cost more than rounds on the whole text would.
    TooDense,
    /// The loop's stages do not allow them.
    Unfit,
}

struct Incremental<'m, 'a, 'p> {
    machine: &'m mut Machine<'a>,
    program: &'p Arc<Compiled>,
    text: Rope,
    searches: Vec<Candidates<'p>>,
    edits: Edits,
    /// One for each loop under way that waits for a round to change nothing, and then spare ones.
    snapshots: Vec<Snapshot>,
    live_snapshots: usize,
    /// Since it was last accounted for.
    work: Work,
    /// What has been saved lately against searching the whole text, in units scanned.
    savings: isize,
}

impl Machine<'_> {
    /// Goes on with a loop that has run `rounds` rounds.
    pub(super) fn repeat_incrementally(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        until: Until,
        rounds: &mut u64,
        text: Text,
    ) -> Result<(Text, Exit)> {
        let mut planner = Planner { program, cache: &mut self.state.cache, searches: Vec::new() };
        let Some(plan) = planner.plan_loop(id, until, 0).filter(|_| self.depth + DEEPEST < MAX_TOTAL_NESTING) else {
            return Ok((text, Exit::Unfit));
        };
        let mut searches = planner.searches;
        let rope = Rope::new(text.view(), &self.state.limits).map_err(|limit| self.stopped_on(&text, limit))?;
        self.state.recycle(text);
        searches.iter_mut().try_for_each(|search| search.include_all(&rope, &self.state.limits))?;
        let (edits, snapshots, work) = Default::default();
        let mut run = Incremental {
            machine: self,
            program,
            text: rope,
            searches,
            edits,
            snapshots,
            live_snapshots: 0,
            work,
            savings: 0,
        };
        let rounds_before = *rounds;
        let exit = run.repeat(&plan, rounds).map_err(|error| run.stopped(error))?;
        // A few rounds show little, since each regex begins by searching the whole text.
        run.machine.state.note_if(*rounds > rounds_before + 3, FastPaths::INCREMENTAL);
        Ok((run.text.to_buffer(&run.machine.state.limits)?.into(), exit))
    }
}

impl<'p> Incremental<'_, '_, 'p> {
    fn repeat(&mut self, plan: &Loop<'p>, rounds: &mut u64) -> Result<Exit> {
        let own = self.live_snapshots;
        if let Until::Unchanged { .. } = plan.until {
            self.live_snapshots += 1;
            self.snapshots.resize_with(self.snapshots.len().max(own + 1), Snapshot::default);
        }
        let end = loop {
            // The first search of each regex is of the whole text in any case.
            if self.savings < -((self.text.len() * (1 + self.searches.len())) as isize) {
                break Exit::TooDense;
            }
            match plan.condition {
                Some(condition) if !self.holds(condition)? => break Exit::Ended,
                _ if plan.until.most_rounds() == Some(*rounds) => break Exit::Ended,
                _ => *rounds += 1,
            }
            if let Until::Unchanged { .. } = plan.until {
                self.snapshots[own].take(&self.text, &self.machine.state.limits)?;
                self.run(&plan.body)?;
                if self.snapshots[own].equals(&mut self.text, &self.machine.state.limits)? {
                    break Exit::Ended;
                }
            } else {
                self.run(&plan.body)?;
            }
            self.machine.state.limits.check_clock()?;
        };
        self.live_snapshots = own;
        Ok(end)
    }

    /// Tells an error the working text. The run's own limits are used up.
    #[cold]
    fn stopped(&mut self, error: Error) -> Error {
        let len = self.text.len();
        match self.text.part(Span::new(0, len.min(SHOWN_TEXT)), &Limits::new(SHOWN_TEXT)) {
            Ok(start) => error.on_text(start, len),
            Err(_) => error,
        }
    }

    #[inline]
    fn run(&mut self, node: &Node<'p>) -> Result<()> {
        self.step(node).map_err(|error| error.or_at(self.program.tree.stages[node.id].span))
    }

    fn step(&mut self, node: &Node<'p>) -> Result<()> {
        let program = self.program;
        if !matches!(node.step, Step::Whole) {
            self.machine.state.count_step(&program.tree.stages[node.id])?;
        }
        match node.step {
            Step::Replace { search, prepared, limit } => self.edit(search, |run| run.replace(search, prepared, limit)),
            Step::Map { search, mapping } => self.edit(search, |run| run.map(search, mapping)),
            Step::Branch { condition, ref branches } => {
                let holds = condition.map_or(Ok(true), |condition| self.holds(condition))?;
                branches[usize::from(!holds)].iter().try_for_each(|member| self.run(member))
            }
            Step::Loop(ref inner) => {
                let mut rounds = 0;
                if let Exit::Ended = self.repeat(inner, &mut rounds)? {
                    return Ok(());
                }
                self.on_whole_text(|machine, text| machine.repeat_from(program, node.id, inner.until, rounds, text))
            }
            Step::Whole => self.on_whole_text(|machine, text| machine.stage(program, node.id, text)),
        }
    }

    #[inline(always)]
    fn edit(&mut self, search: SearchId, find_edits: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.edits.clear();
        find_edits(self)?;
        self.apply_edits()?;
        self.account(search);
        Ok(())
    }

    #[cold]
    fn on_whole_text(&mut self, run: impl FnOnce(&mut Machine<'_>, Text) -> Result<Text>) -> Result<()> {
        let before = Text::from(self.text.to_buffer(&self.machine.state.limits)?);
        let after = run(self.machine, before.clone())?;
        let limits = &self.machine.state.limits;
        self.edits.clear();
        self.edits.inserted.try_append(after.view(), limits)?;
        self.edits.push(0, before.view(), 0, limits)?;
        self.savings -= 4 * before.len() as isize;
        self.apply_edits()
    }

    #[inline]
    fn apply_edits(&mut self) -> Result<()> {
        if self.edits.list().is_empty() {
            return Ok(());
        }
        let limits = &self.machine.state.limits;
        self.edits.apply(&mut self.text, limits)?;
        self.work.searches += self.edits.list().len();
        for snapshot in &mut self.snapshots[..self.live_snapshots] {
            self.work.entries += snapshot.follow(&self.edits, limits)?;
        }
        for search in &mut self.searches {
            search.follow(&self.edits, &mut self.text, &mut self.work, limits)?;
        }
        Ok(())
    }

    /// Sets the work since the last call against one search of the whole text.
    #[inline]
    fn account(&mut self, search: SearchId) {
        let Work { searches, units, entries } = std::mem::take(&mut self.work);
        let overhead = self.machine.state.settings.thresholds.search_cost * (searches + entries / ENTRIES_PER_SEARCH);
        let speed = if self.searches[search].starts_with_literal() { LITERAL_SPEED } else { 1 };
        let (len, cost) = (self.text.len() as isize, units.saturating_add(overhead.saturating_mul(speed)));
        self.savings = self.savings.saturating_add(len).saturating_sub_unsigned(cost).min(len.saturating_mul(16));
    }
}

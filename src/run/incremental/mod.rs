//! Loops that edit a long text in a few places each round, at the cost of those edits.
//!
//! The text becomes a [`Rope`]. Each regex keeps the [`Candidates`] at which it may match: where it did last time, and
//! near enough to an edit for its [window](crate::regex::locality::Window) to see that. A [`Snapshot`] tells from the
//! edits whether a round changed anything. When the edits get so dense that searching the whole text would be cheaper,
//! the loop goes back to that.

mod candidates;
mod cycle;
mod edits;
mod listing;
mod plan;
mod sleepers;
mod snapshot;
mod stages;

use std::sync::Arc;

use crate::analysis::until::Until;
use crate::compile::Compiled;
use crate::diagnostic::{Error, Result, SHOWN_TEXT};
use crate::limits::{Limits, MAX_TOTAL_NESTING};
use crate::regex::{Regex, Searcher};
use crate::syntax::StageId;
use crate::text::{Rope, Span, Text, View, scan, with_units};

use candidates::{Candidates, Work};
use cycle::Watch;
use edits::Edits;
use listing::Listing;
use plan::{DEEPEST, Loop, Node, Planner, SearchId, Step};
use snapshot::Snapshot;

use super::{FastPaths, Machine, State};

/// A search for a literal passes this many units in the time that another takes for one.
const LITERAL_SPEED: usize = 8;
/// A search costs as much as keeping this many entries of a list.
const ENTRIES_PER_SEARCH: usize = 8;
const LONG_LINE: usize = 1024;

/// How rounds on a rope came to an end.
pub enum Exit {
    Ended,
    /// They cost more than rounds on the whole text would, or the text does not allow them yet.
    TooDense,
    /// The loop's stages do not allow them.
    Unfit,
}

/// What is known as a loop tries to go on incrementally.
pub struct Try {
    /// The backtracker's work in the last round.
    pub backtracking: u64,
    /// How many tries have ended as too dense.
    pub earlier: u32,
}

struct Incremental<'m, 'a, 'p> {
    machine: &'m mut Machine<'a>,
    program: &'p Arc<Compiled>,
    limits: Limits,
    text: Rope,
    /// How many the text has, if a stage has to know.
    line_feeds: Option<usize>,
    searches: Vec<Candidates<'p>>,
    /// At the index of the first search of a stage that keeps one.
    listings: Vec<Listing>,
    edits: Edits,
    /// One for each loop under way that waits for a round to change nothing, and then spare ones.
    snapshots: Vec<Snapshot>,
    live_snapshots: usize,
    /// Since it was last accounted for.
    work: Work,
    /// What has been saved lately against searching the whole text, in units scanned.
    savings: isize,
    /// The backtracker's work: in all, when it was last accounted for, and for each search in a round on the whole text.
    backtracked: u64,
    backtracking_allowed: isize,
}

fn line_feeds(text: View<'_>) -> usize {
    with_units!(text, |units| scan::lines(units).count() - 1)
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
        Try { backtracking, earlier }: Try,
    ) -> Result<(Text, Exit)> {
        let State { settings, cache, scratch, .. } = &mut *self.state;
        // If the time is up, the next round will notice.
        let occurs = &mut |regex: &Regex| {
            with_units!(text.view(), |units| Searcher::new(regex, units, scratch).find(0, 0, scratch)) != Ok(None)
        };
        let line_feeds = line_feeds(text.view());
        let mut planner = Planner {
            program,
            cache,
            occurs,
            // Only a try shows which is better, but a long line is dear to read around each edit.
            prefers_sleep: (earlier % 2 == 1) != (text.len() / (line_feeds + 1) > LONG_LINE),
            may_fit_later: false,
            searches: Vec::new(),
            counts_steps: settings.max_steps.is_some(),
            counts_lines: false,
        };
        let Some(plan) = planner.plan_loop(id, until, 0).filter(|_| self.depth + DEEPEST < MAX_TOTAL_NESTING) else {
            let exit = if planner.may_fit_later { Exit::TooDense } else { Exit::Unfit };
            return Ok((text, exit));
        };
        let (line_feeds, mut searches) = (planner.counts_lines.then_some(line_feeds), planner.searches);
        let rope = Rope::new(text.view(), &self.state.limits).map_err(|limit| self.stopped_on(&text, limit))?;
        self.state.recycle(text);
        searches.iter_mut().try_for_each(|search| search.include_all(&rope, &self.state.limits))?;
        let (edits, snapshots, work) = Default::default();
        let mut run = Incremental {
            limits: self.state.limits.clone(),
            backtracked: self.state.scratch.work(),
            backtracking_allowed: (backtracking / searches.len().max(1) as u64).min(1 << 28) as isize,
            machine: self,
            program,
            text: rope,
            line_feeds,
            listings: searches.iter().map(|_| Listing::default()).collect(),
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
        let skippable = plan.until.most_rounds().filter(|&most| self.machine.may_skip_cycles(self.program, most));
        let mut watch = skippable.map(|most| (most, Watch::default()));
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
                self.snapshots[own].take(&self.text, &self.limits)?;
                self.run(&plan.body)?;
                if self.snapshots[own].equals(&mut self.text, &self.limits)? {
                    break Exit::Ended;
                }
            } else {
                self.run(&plan.body)?;
            }
            self.limits.check_clock()?;
            if let Some((most, watched)) = &mut watch
                && let Some(period) = self.period(watched, *rounds)?
            {
                (*rounds, watch) = (*most - (*most - *rounds) % period, None);
                self.machine.state.taken |= FastPaths::CYCLES;
            }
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
            Step::Listed(ref stage) => {
                self.edits.clear();
                if self.replace_listed(stage)? {
                    self.apply_edits()?
                } else {
                    self.run_on_whole_text(node.id)?
                }
                self.account(stage.searches.start);
                Ok(())
            }
            Step::Sleeper(ref sleeper) => self.wake(node.id, sleeper),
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
        let before = Text::from(self.text.to_buffer(&self.limits)?);
        let after = run(self.machine, before.clone())?;
        let limits = &self.limits;
        self.edits.clear();
        self.edits.inserted.try_append(after.view(), limits)?;
        self.edits.push(0, before.view(), 0, limits)?;
        // More than the other stages can save, so that a loop in which this happens every round goes back.
        self.savings = self.savings.saturating_sub_unsigned(before.len().saturating_mul(4 + self.searches.len()));
        self.apply_edits()
    }

    #[inline]
    fn apply_edits(&mut self) -> Result<()> {
        if self.edits.list().is_empty() {
            return Ok(());
        }
        let limits = &self.limits;
        self.edits.apply(&mut self.text, limits)?;
        self.work.searches += self.edits.list().len();
        if let Some(count) = &mut self.line_feeds {
            for edit in self.edits.list() {
                *count = *count + line_feeds(self.edits.inserted(edit)) - line_feeds(self.edits.removed(edit));
            }
        }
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
        // A search in a part of the text has fewer tiers to turn to, and so can take far longer than one in the whole.
        let before = std::mem::replace(&mut self.backtracked, self.machine.state.scratch.work());
        let backtracking = usize::try_from(self.backtracked.wrapping_sub(before)).unwrap_or(usize::MAX);
        let cost = units.saturating_add(overhead.saturating_mul(speed)).saturating_add(backtracking);
        let whole = self.backtracking_allowed.saturating_add_unsigned(self.text.len());
        self.savings = self.savings.saturating_add(whole).saturating_sub_unsigned(cost).min(whole.saturating_mul(16));
    }
}

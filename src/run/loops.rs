//! Loops: `+`, and the braces.

use std::sync::Arc;

use crate::analysis::until::Until;
use crate::compile::Compiled;
use crate::diagnostic::Result;
use crate::syntax::StageId;
use crate::text::Text;

use super::incremental::{Exit, Try};
use super::natural::{first_digits, is_negative, saturated_value};
use super::{Event, FastPaths, Machine, State, Thresholds};

impl Machine<'_> {
    pub(super) fn repeat(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let until = match (Until::written(&program.tree.stages[id].options), &program.plans[id].argument) {
            (None, Some(template)) => {
                let value = self.argument(template, &text)?;
                let (value, digits) = (value.view(), first_digits(value.view())?);
                Until::counted(is_negative(value, digits), saturated_value(value.slice(digits)))
            }
            (written, _) => written.unwrap_or(Until::Unchanged { allowed: None }),
        };
        self.repeat_from(program, id, until, 0, text)
    }

    /// Goes on with a loop that has run `rounds` rounds.
    pub(super) fn repeat_from(
        &mut self,
        program: &Arc<Compiled>,
        id: StageId,
        until: Until,
        mut rounds: u64,
        mut text: Text,
    ) -> Result<Text> {
        let Thresholds { loop_rounds, loop_len, search_cost, .. } = self.state.settings.thresholds;
        // Each failed try waits longer than all before it, so that together they cost a small part of the loop.
        let wait = |rounds: u64| rounds.saturating_mul(3).saturating_add(loop_rounds);
        let may_try = self.observer.is_none() && self.state.allows(FastPaths::INCREMENTAL);
        let mut next_try = if may_try { wait(rounds) } else { u64::MAX };
        let mut skippable = until.most_rounds().filter(|&most| self.may_skip_cycles(program, most));
        let (inner, mut checkpoint, mut tries) = (program.tree.inner(id), None, 0);
        let reason = loop {
            match until {
                Until::Chance if self.state.random.toss() => break "chance",
                Until::Condition if !self.condition(program, id, &text)? => break "condition",
                _ if until.most_rounds() == Some(rounds) => break "count",
                _ => rounds += 1,
            }
            self.observe(program, id, || Event::Round(rounds));
            let matches_used = |state: &State| state.matches_found.wrapping_sub(state.matches_dropped);
            let (used_before, work_before) = (matches_used(self.state), self.state.scratch.work());
            if let Until::Unchanged { .. } = until {
                let result = self.stage(program, inner, text.clone())?;
                if result == text {
                    break "unchanged";
                }
                self.state.recycle(std::mem::replace(&mut text, result));
            } else {
                text = self.stage(program, inner, text)?;
            }
            self.state.limits.check_clock().map_err(|limit| self.stopped_on(&text, limit))?;

            if let Some(most) = skippable
                && let Some(period) = self.period(&mut checkpoint, rounds, &text)
            {
                (rounds, skippable, next_try) = (most - (most - rounds) % period, None, u64::MAX);
                self.state.taken |= FastPaths::CYCLES;
                continue;
            }
            let sparse_cost = matches_used(self.state).wrapping_sub(used_before).saturating_mul(2 * search_cost as u64);
            if rounds >= next_try && text.len() >= loop_len && sparse_cost <= text.len() as u64 {
                let this_try =
                    Try { backtracking: self.state.scratch.work().wrapping_sub(work_before), earlier: tries };
                let exit;
                tries += 1;
                (text, exit) = self.repeat_incrementally(program, id, until, &mut rounds, text, this_try)?;
                next_try = match exit {
                    // A watched loop never gets here, so there is nobody to tell.
                    Exit::Ended => return Ok(text),
                    Exit::TooDense => wait(rounds),
                    Exit::Unfit => u64::MAX,
                };
            }
        };
        let allowed = until.most_rounds().filter(|&most| most > rounds);
        self.observe(program, id, || Event::LoopEnded { rounds, allowed, reason });
        Ok(text)
    }
}

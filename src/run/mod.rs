//! The executor.

mod arithmetic;
mod atomic;
mod compound;
mod cycle;
mod distinct;
mod elision;
mod eval;
mod evaluate;
mod find;
mod history;
mod incremental;
mod loops;
mod matches;
mod natural;
mod observer;
mod operators;
mod parallel;
mod parts;
mod pieces;
mod pool;
mod printer;
mod random;
mod resolve;
mod settings;
mod sort;
mod state;
mod stream;
mod undecoded;

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::compile::Compiled;
use crate::diagnostic::{Error, Problem, Result};
use crate::limits::{Limits, MAX_TOTAL_NESTING};
use crate::regex::Tiers;
use crate::syntax::{Kind, StageId};
use crate::text::{Span, Text};

use elision::Elided;
use history::History;
pub use observer::{Event, GroupPlaces, MatchPlace, Matches, Observer, Snapshot};
pub use pool::{Pool, map_in_order};
use printer::Printer;
pub use settings::{FastPaths, Settings, Thresholds};
pub use state::State;
pub use stream::Encoding;

/// One run of a program.
pub struct Machine<'a> {
    state: &'a mut State,
    printer: Printer<'a>,
    observer: Option<&'a mut Observer<'a>>,
    history: History,
    depth: usize,
    evals: usize,
    /// What the watched stage had searched with before the stages inside it ran.
    tiers: Tiers,
    /// Present from an `R` that may leave repetitions out until the `C` after it.
    elided: Option<Elided>,
}

impl<'a> Machine<'a> {
    pub fn new(state: &'a mut State, output: &'a mut dyn Write, observer: Option<&'a mut Observer<'a>>) -> Self {
        Self {
            state,
            printer: Printer::new(output),
            observer,
            history: History::default(),
            depth: 0,
            evals: 0,
            tiers: Tiers::empty(),
            elided: None,
        }
    }

    fn run(mut self, program: &Arc<Compiled>, input: Text) -> Result<()> {
        let outcome =
            self.state.limits.check_text(input.len()).map_err(Into::into).and_then(|()| self.program(program, input));
        outcome.and(self.finish())
    }

    fn finish(&mut self) -> Result<()> {
        let outcome = self.printer.finish();
        self.state.printed_lone_surrogate |= self.printer.met_lone_surrogate;
        outcome
    }

    /// Runs a program with a history of its own.
    fn program(&mut self, program: &Arc<Compiled>, text: Text) -> Result<()> {
        let outer = std::mem::take(&mut self.history);
        self.history.record(&program.history, 0, &text, &self.state.limits)?;
        let text = self.sequence(program, &program.tree.top, text)?;
        self.history = outer;
        self.state.recycle(text);
        Ok(())
    }

    /// Runs stages one after the other.
    #[inline]
    fn sequence(&mut self, program: &Arc<Compiled>, stages: &[StageId], mut text: Text) -> Result<Text> {
        for (index, &id) in stages.iter().enumerate() {
            if self.pass_idle_stage(program, id, &text)? {
                continue;
            }
            if stages.get(index + 1).is_some_and(|&next| self.may_elide(program, id, next)) {
                self.elided = Some(Elided::default());
            }
            text = self.stage(program, id, text)?;
        }
        Ok(text)
    }

    fn stage(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        self.depth += 1;
        let result = if Limits::needs_segment(self.depth) {
            let limits = self.state.limits.clone();
            limits.on_charged_segment(|| self.watched_step(program, id, text)).unwrap_or_else(|limit| Err(limit.into()))
        } else if self.observer.is_some() || self.state.running_stage.is_some() {
            self.watched_step(program, id, text)
        } else {
            self.step(program, id, text)
        };
        self.depth -= 1;
        result.map_err(|error| error.or_at(program.tree.stages[id].span))
    }

    #[inline(always)]
    fn step(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let stage = &program.tree.stages[id];
        self.state.count_step(stage).map_err(|limit| self.stopped_on(&text, limit))?;
        if self.depth > MAX_TOTAL_NESTING {
            return Err(Problem::TooDeepTogether(MAX_TOTAL_NESTING).into());
        }
        let shared_out = self.in_parallel(program, id, &text).map_err(|error| self.stopped_on(&text, error))?;
        let result = match (&stage.kind, shared_out) {
            (_, Some(result)) => result,
            (Kind::Atomic(action, _), _) => {
                let result = self.atomic(program, id, *action, text)?;
                self.state.limits.check_clock().map_err(|limit| self.stopped_on(&result, limit))?;
                result
            }
            (Kind::Group { .. }, _) => self.group(program, id, text)?,
            (Kind::Compound(compound, _), _) => self.compound(program, id, *compound, text)?,
        };
        if !program.history.is_empty()
            && let Some(number) = program.plans[id].history_number
        {
            self.history.record(&program.history, number, &result, &self.state.limits)?;
        }
        Ok(result)
    }

    /// Tells an error the working text, as far as that has been written out.
    #[cold]
    fn stopped_on(&self, text: &Text, error: impl Into<Error>) -> Error {
        let elided = self.elided.as_ref().and_then(|elided| Some((elided.copies.first()?.0.end(), elided.len)));
        let (end, more) = elided.unwrap_or((text.len(), 0));
        error.into().on_text(text.view().slice(Span::new(0, end.min(text.len()))), text.len() + more)
    }

    /// A step of which the observer and the published stage are told, if there are any.
    #[inline(never)]
    fn watched_step(&mut self, program: &Arc<Compiled>, id: StageId, text: Text) -> Result<Text> {
        let outer = self.publish(id);
        self.observe(program, id, || Event::Enter(Snapshot::of(&text)));
        let matches_before = self.state.matches_found;
        let outer_tiers = std::mem::take(&mut self.tiers) | self.state.scratch.take_tiers();
        let result = self.step(program, id, text);
        let tiers = std::mem::replace(&mut self.tiers, outer_tiers) | self.state.scratch.take_tiers();
        let matches = self.state.matches_found - matches_before;
        self.observe(program, id, || Event::Leave { result: result.as_ref().ok().map(Snapshot::of), matches, tiers });
        if result.is_ok() {
            self.publish(outer);
        }
        result
    }

    /// Returns the stage that was published before.
    #[inline]
    fn publish(&self, id: StageId) -> StageId {
        let Some(running) = self.state.running_stage.as_deref().filter(|_| self.evals == 0) else { return id };
        let outer = running.load(Relaxed);
        running.store(id, Relaxed);
        outer
    }

    #[inline]
    fn observe(&mut self, program: &Compiled, id: StageId, event: impl FnOnce() -> Event) {
        if let Some(observer) = &mut self.observer {
            observer(program, id, &event());
        }
    }
}

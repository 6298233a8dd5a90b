//! The executor.

mod atomic;
mod compound;
mod distinct;
mod evaluate;
mod find;
mod history;
mod matches;
mod natural;
mod observer;
mod parallel;
mod pieces;
mod printer;
mod resolve;
mod state;
mod stream;

use std::io::Write;

use crate::compile::Compiled;
use crate::diagnostic::{Problem, Result};
use crate::limits::{Exceeded, recurse};
use crate::syntax::{Kind, StageId};
use crate::text::Text;

use history::History;
pub use observer::{Event, LoopEnd, Observer};
use printer::Printer;
pub use state::{Settings, State};

/// Stages and evals may each nest 5,000 deep. Their product would take gigabytes of stack.
const MAX_TOTAL_DEPTH: usize = 1_000_000;

/// One run of a program.
pub struct Machine<'a> {
    state: &'a mut State,
    printer: Printer<'a>,
    observer: Option<&'a mut dyn Observer>,
    history: History,
    depth: usize,
    evals: usize,
}

impl<'a> Machine<'a> {
    pub fn new(state: &'a mut State, output: &'a mut dyn Write, observer: Option<&'a mut dyn Observer>) -> Self {
        Self { state, printer: Printer::new(output), observer, history: History::default(), depth: 0, evals: 0 }
    }

    pub fn run(mut self, program: &Compiled, input: Text) -> Result<()> {
        let outcome =
            self.state.limits.check_text(input.len()).map_err(Into::into).and_then(|()| self.program(program, input));
        outcome.and(self.printer.finish())
    }

    /// Runs a program with a history of its own.
    fn program(&mut self, program: &Compiled, mut text: Text) -> Result<()> {
        let outer = std::mem::take(&mut self.history);
        self.history.record(&program.history, 0, &text, &self.state.limits)?;
        for &id in &program.tree.top {
            text = self.stage(program, id, text)?;
        }
        self.history = outer;
        self.state.recycle(text);
        Ok(())
    }

    fn stage(&mut self, program: &Compiled, id: StageId, text: Text) -> Result<Text> {
        self.depth += 1;
        let result = recurse(self.depth, || match self.observer {
            None => self.step(program, id, text),
            Some(_) => self.observed_step(program, id, text),
        });
        self.depth -= 1;
        result.map_err(|error| error.or_at(program.tree.stages[id].span))
    }

    #[inline(always)]
    fn step(&mut self, program: &Compiled, id: StageId, text: Text) -> Result<Text> {
        let stage = &program.tree.stages[id];
        self.state.steps += u64::from(!stage.is_implicit);
        if self.state.steps > self.state.max_steps {
            return Err(Exceeded::Steps(self.state.max_steps).into());
        }
        if self.depth > MAX_TOTAL_DEPTH {
            return Err(Problem::TooDeepTogether(MAX_TOTAL_DEPTH).into());
        }
        let result = match (&stage.kind, self.in_parallel(program, id, &text)?) {
            (_, Some(result)) => result,
            (Kind::Atomic(action, _), _) => {
                let result = self.atomic(program, id, *action, text)?;
                self.state.limits.check_clock()?;
                result
            }
            (Kind::Group { members, .. }, _) => self.group(program, id, members, text)?,
            (Kind::Compound(compound, inner), _) => self.compound(program, id, *compound, *inner, text)?,
        };
        if !program.history.is_empty()
            && let Some(number) = program.plans[id].history_number
        {
            self.history.record(&program.history, number, &result, &self.state.limits)?;
        }
        Ok(result)
    }

    #[cold]
    fn observed_step(&mut self, program: &Compiled, id: StageId, text: Text) -> Result<Text> {
        self.observe(program, id, Event::Enter(&text));
        let matches_before = self.state.matches_found;
        let result = self.step(program, id, text);
        let matches = self.state.matches_found - matches_before;
        self.observe(program, id, Event::Leave { result: result.as_ref().ok(), matches });
        result
    }

    #[inline]
    fn observe(&mut self, program: &Compiled, id: StageId, event: Event<'_>) {
        if let Some(observer) = &mut self.observer {
            observer.observe(program, id, event);
        }
    }
}

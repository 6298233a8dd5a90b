//! The steps of a run. None are stored: the run is seeded, so it is repeated to get at any of them.

mod stack;
mod step;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use retina::inspect::{Event, watch, watch_matches};
use retina_playground::source::compile;
use retina_protocol::editor::{Run, Step, StepCount, StepRange};

use crate::messages::report;
use crate::run::{Output, options};
use stack::Stack;

/// The count is reported at each of the first steps, which may be slow ones, and then at every so many.
const FIRST_STEPS: usize = 100;
const STEPS_PER_NOTICE: usize = 1 << 16;

pub fn count(run: Run, notify: fn(usize)) -> Result<StepCount, String> {
    let (options, mut stack) = (options(&run)?, Stack::default());
    let outcome = compile(&run.source).and_then(|program| {
        let mut runner = watch(&program, &options, |stage, event| {
            let step = stack.observe(stage, event).and_then(|moment| moment.step);
            if let Some(step) = step.filter(|step| *step < FIRST_STEPS || step % STEPS_PER_NOTICE == 0) {
                notify(step + 1);
            }
        });
        runner.run(&run.input, &mut Output::new(|_| {}))
    });
    Ok(StepCount { count: stack.steps, error: outcome.err().map(|error| report(&error, &run)) })
}

/// Where the rounds of some steps end.
#[derive(Default)]
struct RoundEnds {
    /// For each step, the first one after its round, once that is known.
    next_steps: Vec<Option<usize>>,
    /// The steps whose rounds go on, each with the depth of its loop. The deepest come last.
    waiting: Vec<(usize, usize)>,
}

impl RoundEnds {
    fn add_step(&mut self, loop_depth: Option<usize>) {
        self.waiting.extend(loop_depth.map(|depth| (self.next_steps.len(), depth)));
        self.next_steps.push(None);
    }

    fn end_round(&mut self, depth: usize, next_step: usize) {
        while let Some((index, _)) = self.waiting.pop_if(|&mut (_, loop_depth)| loop_depth >= depth) {
            self.next_steps[index] = Some(next_step);
        }
    }
}

/// Sends each step of this range as a notice, and runs on until it knows where their rounds end.
pub fn replay(StepRange { run, range }: StepRange, notify: fn(Step)) -> Result<Vec<Option<usize>>, String> {
    let is_done = Arc::new(AtomicBool::new(false));
    let options = options(&run)?.cancel_flag(is_done.clone());
    let (mut stack, mut round_ends) = (Stack::default(), RoundEnds::default());
    // It is for `count` to say how the run ends.
    let _ = compile(&run.source).and_then(|program| {
        let mut runner = watch_matches(&program, &options, |stage, event| {
            let next_step = stack.steps;
            let Some(moment) = stack.observe(stage, event) else { return };
            if matches!(event, Event::Round(_) | Event::LoopEnded { .. }) {
                round_ends.end_round(moment.outer.len(), next_step);
            }
            if moment.step.is_some_and(|step| range.contains(&step)) {
                notify(step::step(&moment, stage, event));
                round_ends.add_step(moment.innermost_loop());
            }
            is_done.store(stack.steps >= range.end && round_ends.waiting.is_empty(), Ordering::Relaxed);
        });
        runner.run(&run.input, &mut Output::new(|_| {}))
    });
    Ok(round_ends.next_steps)
}

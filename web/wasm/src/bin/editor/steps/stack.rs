//! Turns the events of a run into numbered steps.

use retina::harness::Frames;
use retina::inspect::{Event, RunningStage};

pub type Frame = retina::harness::Frame<Stage>;

/// What the page shows of a running stage.
pub struct Stage {
    pub stage_type: &'static str,
    pub line: usize,
    pub is_generated: bool,
    /// The first step of the round that a loop is in, and of the round before.
    pub round_starts: [Option<usize>; 2],
    /// How many rounds a loop ran, and why no more.
    pub loop_end: Option<(u64, &'static str)>,
}

/// An event with its surroundings.
pub struct Moment<'a> {
    pub outer: &'a [Frame],
    pub frame: &'a Frame,
    /// The index of the step that the event ends, if it ends one.
    pub step: Option<usize>,
}

impl Moment<'_> {
    /// Its depth.
    pub fn innermost_loop(&self) -> Option<usize> {
        self.outer.iter().rposition(|frame| frame.round.is_some())
    }
}

#[derive(Default)]
pub struct Stack {
    frames: Frames<Stage>,
    /// How many are over, which is the index of the next.
    pub steps: usize,
    has_failed: bool,
}

impl Stack {
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event) -> Option<Moment<'_>> {
        let (outer, frame) = self.frames.observe(stage, event, |_| Stage {
            stage_type: stage.stage_type(),
            line: stage.line(),
            is_generated: stage.is_generated(),
            round_starts: [None; 2],
            loop_end: None,
        })?;
        match *event {
            Event::LoopEnded { rounds, reason, .. } => frame.own.loop_end = Some((rounds, reason)),
            Event::Round(_) => frame.own.round_starts = [Some(self.steps), frame.own.round_starts[0]],
            _ => {}
        }
        let is_step = match event {
            Event::Generated(_) => true,
            // The stages around a failed one fail too, and a group gives what its last stage gave.
            Event::Leave { result: None, .. } => !std::mem::replace(&mut self.has_failed, true) && !frame.is_implicit,
            Event::Leave { .. } => !frame.is_implicit && frame.own.stage_type != "group",
            _ => false,
        };
        let step = is_step.then_some(self.steps);
        self.steps += usize::from(is_step);
        Some(Moment { outer, frame, step })
    }
}

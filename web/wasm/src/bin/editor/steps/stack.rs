//! Turns the events of a run into numbered steps.

use retina::inspect::{Event, Matches, RunningStage, Snapshot};

/// A stage that has begun and is not over.
pub struct Frame {
    pub stage_type: &'static str,
    pub line: usize,
    pub is_generated: bool,
    pub is_implicit: bool,
    pub before: Snapshot,
    pub matches: Option<Matches>,
    /// What an eval has made.
    pub generated: Option<Snapshot>,
    pub round: Option<Round>,
    /// How many rounds a loop ran, and why no more.
    pub loop_end: Option<(u64, &'static str)>,
}

#[derive(Clone, Copy)]
pub struct Round {
    pub number: u64,
    pub first_step: usize,
    pub first_step_of_previous: Option<usize>,
}

#[derive(Default)]
pub struct Stack {
    pub frames: Vec<Frame>,
    /// How many are over, which is the index of the next.
    pub steps: usize,
    has_failed: bool,
}

impl Stack {
    /// Calls `on_step` if the event ends a step. The step's stage is then the last frame.
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event, on_step: impl FnOnce(&Self)) {
        if let Event::Enter(text) = event {
            self.frames.push(Frame::new(stage, text));
        }
        let Some(frame) = self.frames.last_mut() else { return };
        match *event {
            Event::Matched(ref matches) => frame.matches = Some(matches.clone()),
            Event::Generated(ref source) => frame.generated = Some(source.clone()),
            Event::LoopEnded { rounds, reason, .. } => frame.loop_end = Some((rounds, reason)),
            Event::Round(number) => {
                let first_step_of_previous = frame.round.map(|round| round.first_step);
                frame.round = Some(Round { number, first_step: self.steps, first_step_of_previous });
            }
            _ => {}
        }
        let is_step = match event {
            Event::Generated(_) => true,
            // The stages around a failed one fail too, and a group gives what its last stage gave.
            Event::Leave { result: None, .. } => !std::mem::replace(&mut self.has_failed, true) && !frame.is_implicit,
            Event::Leave { .. } => !frame.is_implicit && frame.stage_type != "group",
            _ => false,
        };
        if is_step {
            on_step(self);
            self.steps += 1;
        }
        if let Event::Leave { .. } = event {
            self.frames.pop();
        }
    }

    /// The frames around the last one.
    pub fn outer(&self) -> &[Frame] {
        &self.frames[..self.frames.len().saturating_sub(1)]
    }

    /// Its depth.
    pub fn innermost_loop(&self) -> Option<usize> {
        self.outer().iter().rposition(|frame| frame.round.is_some())
    }
}

impl Frame {
    fn new(stage: RunningStage<'_>, before: &Snapshot) -> Self {
        Self {
            stage_type: stage.stage_type(),
            line: stage.line(),
            is_generated: stage.is_generated(),
            is_implicit: stage.is_implicit(),
            before: before.clone(),
            matches: None,
            generated: None,
            round: None,
            loop_end: None,
        }
    }
}

//! Keeps track of the stages that are running, so that each event can be told with its surroundings.

use crate::inspect::{Event, Matches, RunningStage, Snapshot};

/// A stage that has begun and is not over.
pub struct Frame {
    pub before: Snapshot,
    /// How many written stages are around it.
    pub depth: usize,
    /// The round of the innermost loop that it is in.
    pub round: Option<u64>,
    /// What it has found, if it has searched and the watcher is told of matches.
    pub matches: Option<Matches>,
    /// The round that the stages inside it are in.
    inner_round: Option<u64>,
    /// The indentation of its lines, and of those inside it, which rounds and generated sources deepen.
    pub level: usize,
    inner_level: usize,
    /// What the latest stage inside it gave, if one has run.
    pub inner_result: Option<Snapshot>,
    is_implicit: bool,
}

#[derive(Default)]
pub struct Steps {
    running: Vec<Frame>,
    /// The stage that has just left.
    over: Option<Frame>,
}

impl Steps {
    /// Takes each event of a run, and gives the frame of its stage, unless that is the implicit output.
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event) -> Option<&Frame> {
        self.over = None;
        if let Event::Enter(text) = event {
            self.enter(stage, text);
        }
        let frame = self.running.last_mut()?;
        match event {
            Event::Round(round) => (frame.inner_round, frame.inner_level) = (Some(*round), frame.level + 2),
            Event::Generated(_) => frame.inner_level = frame.level + 2,
            Event::Matched(matches) => frame.matches = Some(matches.clone()),
            Event::Leave { result, .. } => {
                self.over = self.running.pop();
                self.running.last_mut().into_iter().for_each(|outer| outer.inner_result.clone_from(result));
            }
            _ => {}
        }
        self.over.as_ref().or(self.running.last()).filter(|frame| !frame.is_implicit)
    }

    fn enter(&mut self, stage: RunningStage<'_>, text: &Snapshot) {
        let outer = self.running.last();
        let (level, round) = outer.map_or((0, None), |outer| (outer.inner_level, outer.inner_round));
        self.running.push(Frame {
            before: text.clone(),
            depth: outer.map_or(0, |outer| outer.depth + usize::from(!outer.is_implicit)),
            round,
            matches: None,
            inner_round: round,
            level,
            inner_level: level + usize::from(!stage.is_implicit()),
            inner_result: None,
            is_implicit: stage.is_implicit(),
        });
    }
}

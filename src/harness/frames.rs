//! The stages that are running, so that each event of a run can be told with its surroundings.

use crate::inspect::{Event, Matches, RunningStage, Snapshot};

/// A stage that has begun and is not over.
pub struct Frame<Own> {
    pub before: Snapshot,
    pub is_implicit: bool,
    /// What it has found, if it has searched and the watcher is told of matches.
    pub matches: Option<Matches>,
    /// The source that it has made, if it is an eval.
    pub generated: Option<Snapshot>,
    /// The round that it is in, if it is a loop.
    pub round: Option<u64>,
    /// What the latest stage inside it gave, if one has run.
    pub inner_result: Option<Snapshot>,
    /// What the front end keeps about it.
    pub own: Own,
}

pub struct Frames<Own> {
    running: Vec<Frame<Own>>,
    /// The last stage has left, and stays only until the next event.
    last_is_over: bool,
}

impl<Own> Default for Frames<Own> {
    fn default() -> Self {
        Self { running: Vec::new(), last_is_over: false }
    }
}

impl<Own> Frames<Own> {
    /// Takes each event of a run, and gives the frames around its stage, outermost first, and that stage's own.
    ///
    /// `enter` makes what is kept about a new stage, from the frame around it.
    pub fn observe(
        &mut self,
        stage: RunningStage<'_>,
        event: &Event,
        enter: impl FnOnce(Option<&Frame<Own>>) -> Own,
    ) -> Option<(&[Frame<Own>], &mut Frame<Own>)> {
        if std::mem::replace(&mut self.last_is_over, matches!(event, Event::Leave { .. })) {
            self.running.pop();
        }
        if let Event::Enter(text) = event {
            let (before, is_implicit, own) = (text.clone(), stage.is_implicit(), enter(self.running.last()));
            let (matches, generated, round, inner_result) = Default::default();
            self.running.push(Frame { before, is_implicit, matches, generated, round, inner_result, own });
        }
        let (frame, outer) = self.running.split_last_mut()?;
        match (event, outer.last_mut()) {
            (Event::Matched(matches), _) => frame.matches = Some(matches.clone()),
            (Event::Generated(source), _) => frame.generated = Some(source.clone()),
            (Event::Round(round), _) => frame.round = Some(*round),
            (Event::Leave { result, .. }, Some(around)) => around.inner_result.clone_from(result),
            _ => {}
        }
        Some((outer, frame))
    }
}

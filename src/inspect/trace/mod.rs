//! A watched run as lines of text or of JSON.

mod json;
mod steps;
mod text;
mod window;

use super::{Event, RunningStage};
use steps::{Frame, Steps};

/// How much of a generated source is shown.
const LONGEST_SOURCE: usize = 4000;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Text,
    Json,
}

pub struct Trace {
    format: Format,
    steps: Steps,
}

impl Trace {
    pub fn new(format: Format) -> Self {
        Self { format, steps: Steps::default() }
    }

    /// Takes each event of a run, and gives what to show for it: any number of lines, each with its LF.
    pub fn lines(&mut self, stage: RunningStage<'_>, event: &Event) -> String {
        let lines = match (self.steps.observe(stage, event), self.format) {
            (None, _) => Vec::new(),
            (Some(frame), Format::Text) => text::lines(stage, event, frame),
            (Some(frame), Format::Json) => vec![json::line(stage, event, frame)],
        };
        lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

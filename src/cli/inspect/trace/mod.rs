//! `--trace`

mod json;
mod text;
mod window;

use std::io::{self, Write};

use retina::harness::Frames;
use retina::inspect::{Event, RunningStage};
use same_file::Handle;

use crate::cli::failure::Failure;

/// How much of a generated source is shown.
const LONGEST_SOURCE: usize = 4000;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// Indented, for people
    Text,
    /// One object a line
    Json,
}

type Frame = retina::harness::Frame<Nesting>;

/// Where a stage stands among those around it.
#[derive(Clone, Copy, Default)]
struct Nesting {
    /// How many written stages are around it.
    depth: usize,
    /// The round of the innermost loop that it is in.
    round: Option<u64>,
    /// The indentation of its lines, which rounds and generated sources deepen.
    level: usize,
}

fn inside(outer: &Frame) -> Nesting {
    let (Nesting { depth, round, level }, written) = (outer.own, usize::from(!outer.is_implicit));
    let heading = usize::from(outer.round.is_some() || outer.generated.is_some());
    Nesting { depth: depth + written, round: outer.round.or(round), level: level + written + heading }
}

pub struct Trace {
    /// `None` once nobody reads it.
    format: Option<Format>,
    frames: Frames<Nesting>,
}

impl Trace {
    pub fn new(format: Format) -> Self {
        Self { format: Some(format), frames: Frames::default() }
    }

    /// Nothing is held back, so that the last line names the stage that a run is stuck in.
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event) {
        let running = self.frames.observe(stage, event, |outer| outer.map(inside).unwrap_or_default());
        let lines = match (running.filter(|_| !stage.is_implicit()), self.format) {
            (Some((_, frame)), Some(Format::Text)) => text::lines(stage, event, frame),
            (Some((_, frame)), Some(Format::Json)) => Vec::from_iter(json::line(stage, event, frame)),
            _ => return,
        };
        let lines: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let Err(error) = io::stderr().write_all(lines.as_bytes()) else { return };
        self.format = None;
        // As in `2>&1 | head`: the output is closed too, though an endless program might never write to it.
        if Failure::Output(error).is_closed_pipe() && stderr_is_stdout() {
            std::process::exit(0);
        }
    }
}

fn stderr_is_stdout() -> bool {
    Handle::stderr().is_ok_and(|stderr| Handle::stdout().is_ok_and(|stdout| stdout == stderr))
}

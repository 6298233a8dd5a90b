//! `--trace`

mod json;
mod text;
mod window;

use std::collections::HashMap;
use std::io::{self, Write};

use retina::harness::Frames;
use retina::inspect::{Event, RunningStage};
use same_file::Handle;

use crate::cli::failure::Failure;
use window::Window;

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
    is_shown: bool,
    /// Which run of the stage this is, if the trace has gaps.
    run: Option<u64>,
}

fn inside(outer: &Frame) -> Nesting {
    let (Nesting { depth, round, level, is_shown, .. }, written) = (outer.own, usize::from(!outer.is_implicit));
    let heading = usize::from(outer.round.is_some() || outer.generated.is_some());
    let level = level + if is_shown { written + heading } else { 0 };
    Nesting { depth: depth + written, round: outer.round.or(round), level, is_shown, run: None }
}

pub struct Trace {
    /// `None` once nobody reads it.
    format: Option<Format>,
    window: Window,
    /// The first lines of the stages to show, each with how often its atomic stage has run. None stands for all.
    lines: HashMap<usize, u64>,
    frames: Frames<Nesting>,
}

impl Trace {
    pub fn new(format: Format, lines: Vec<usize>, is_full: bool) -> Self {
        let (window, lines) =
            (if is_full { Window::FULL } else { Window::SHORT }, lines.into_iter().map(|line| (line, 0)));
        Self { format: Some(format), window, lines: lines.collect(), frames: Frames::default() }
    }

    /// Nothing is held back, so that the last line names the stage that a run is stuck in.
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event) {
        let enter = |outer: Option<&Frame>| {
            let mut own = outer.map(inside).unwrap_or_default();
            // A generated stage goes with its eval.
            if !stage.is_generated() {
                own.is_shown = self.lines.is_empty() || self.lines.contains_key(&stage.line());
                if let Some(runs) = self.lines.get_mut(&stage.line()).filter(|_| !stage.is_compound()) {
                    *runs += 1;
                    own.run = Some(*runs);
                }
            }
            own
        };
        let running = self.frames.observe(stage, event, enter);
        let lines = match (running.filter(|(_, frame)| frame.own.is_shown && !stage.is_implicit()), self.format) {
            (Some((_, frame)), Some(Format::Text)) => text::lines(stage, event, frame, self.window),
            (Some((_, frame)), Some(Format::Json)) => Vec::from_iter(json::line(stage, event, frame, self.window)),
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

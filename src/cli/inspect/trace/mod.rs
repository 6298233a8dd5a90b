//! `--trace`

mod json;
mod text;
mod window;

use std::io::{self, Write};

use retina::inspect::{Event, RunningStage, Snapshot};

/// How much of a generated source is shown.
const LONGEST_SOURCE: usize = 4000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Indented, for people
    Text,
    /// One object a line
    Json,
}

/// A stage that has begun and is not over.
struct Frame {
    before: Snapshot,
    /// How many written stages are around it.
    depth: usize,
    /// The indentation of its lines, and of those inside it, which rounds and generated sources deepen.
    level: usize,
    inner_level: usize,
    /// The round of the innermost loop that it is in, and the one that the stages inside it are in.
    round: Option<u64>,
    inner_round: Option<u64>,
    /// What the latest stage inside it gave, if one has run.
    inner_result: Option<Snapshot>,
    is_implicit: bool,
}

pub struct Trace {
    format: Format,
    running: Vec<Frame>,
    has_reader: bool,
}

impl Trace {
    pub fn new(format: Format) -> Self {
        Self { format, running: Vec::new(), has_reader: true }
    }

    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event) {
        if !self.has_reader {
            return;
        }
        if let Event::Enter(text) = event {
            self.enter(stage, text);
        }
        let Some(frame) = self.running.last_mut() else { return };
        match *event {
            Event::Round(round) => (frame.inner_round, frame.inner_level) = (Some(round), frame.level + 2),
            Event::Generated(_) => frame.inner_level = frame.level + 2,
            _ => {}
        }
        let lines = match self.format {
            _ if frame.is_implicit => Vec::new(),
            Format::Text => text::lines(stage, event, frame),
            Format::Json => json::line(stage, event, frame).into_iter().collect(),
        };
        self.write(&lines);
        if let Event::Leave { result, .. } = event {
            self.running.pop();
            self.running.last_mut().into_iter().for_each(|outer| outer.inner_result.clone_from(result));
        }
    }

    fn enter(&mut self, stage: RunningStage<'_>, text: &Snapshot) {
        let outer = self.running.last();
        let (level, round) = outer.map_or((0, None), |outer| (outer.inner_level, outer.inner_round));
        self.running.push(Frame {
            before: text.clone(),
            depth: outer.map_or(0, |outer| outer.depth + usize::from(!outer.is_implicit)),
            level,
            inner_level: level + usize::from(!stage.is_implicit()),
            round,
            inner_round: round,
            inner_result: None,
            is_implicit: stage.is_implicit(),
        });
    }

    /// Nothing is held back, so that the last line names the stage that a run is stuck in.
    fn write(&mut self, lines: &[String]) {
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let Err(error) = io::stderr().write_all(text.as_bytes()) else { return };
        self.has_reader = false;
        // As in `2>&1 | head`: the output is closed too, though an endless program might never write to it.
        if error.kind() == io::ErrorKind::BrokenPipe && stderr_is_stdout() {
            std::process::exit(0);
        }
    }
}

#[cfg(unix)]
fn stderr_is_stdout() -> bool {
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::MetadataExt;

    let identity = |stream: BorrowedFd<'_>| {
        let metadata = std::fs::File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?;
        Some((metadata.dev(), metadata.ino()))
    };
    identity(io::stderr().as_fd()).is_some_and(|stderr| identity(io::stdout().as_fd()) == Some(stderr))
}

#[cfg(not(unix))]
fn stderr_is_stdout() -> bool {
    false
}

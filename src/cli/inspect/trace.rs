//! `--trace`

use std::io::{self, Write};

use retina::inspect::{Event, RunningStage, trace};
use same_file::Handle;

use crate::cli::failure::Failure;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// Indented, for people
    Text,
    /// One object a line
    Json,
}

/// `None` once nobody reads it.
pub struct Trace(Option<trace::Trace>);

impl Trace {
    pub fn new(format: Format) -> Self {
        Self(Some(trace::Trace::new(match format {
            Format::Text => trace::Format::Text,
            Format::Json => trace::Format::Json,
        })))
    }

    /// Nothing is held back, so that the last line names the stage that a run is stuck in.
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event) {
        let Some(trace) = &mut self.0 else { return };
        let Err(error) = io::stderr().write_all(trace.lines(stage, event).as_bytes()) else { return };
        self.0 = None;
        // As in `2>&1 | head`: the output is closed too, though an endless program might never write to it.
        if Failure::Output(error).is_closed_pipe() && stderr_is_stdout() {
            std::process::exit(0);
        }
    }
}

fn stderr_is_stdout() -> bool {
    Handle::stderr().is_ok_and(|stderr| Handle::stdout().is_ok_and(|stdout| stdout == stderr))
}

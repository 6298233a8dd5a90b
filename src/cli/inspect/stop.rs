//! `--stop-at`

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use retina::Source;
use retina::inspect::{Event, RunningStage, Snapshot};

use super::lines;
use crate::cli::message::{self, counted};

#[derive(Clone, Copy, Debug)]
pub struct StopAt {
    line: usize,
    count: usize,
}

pub fn parse(text: &str) -> Result<StopAt, &'static str> {
    let (line, count) = text.split_once(':').unwrap_or((text, "1"));
    let stop = lines::from_one(line).zip(lines::from_one(count)).map(|(line, count)| StopAt { line, count });
    stop.ok_or("expected a line from 1 on, and perhaps a count from 1 on, as in 12 or 12:3")
}

/// Cancels a run as it enters a stage. That stage prints nothing, and the run ends no later than it does.
pub struct Stop {
    at: StopAt,
    first_line: usize,
    runs: AtomicUsize,
    text: OnceLock<Snapshot>,
    pub cancelled: Arc<AtomicBool>,
}

impl Stop {
    pub fn new(at: StopAt, source: &Source) -> Result<Self, String> {
        let first_line = lines::first_lines(source, &[at.line..=at.line])?[0];
        Ok(Self { at, first_line, runs: AtomicUsize::new(0), text: OnceLock::new(), cancelled: Arc::default() })
    }

    /// Tells whether the run has stopped.
    pub fn observe(&self, stage: RunningStage<'_>, event: &Event) -> bool {
        if let Event::Enter(text) = event
            && !stage.is_compound()
            && !stage.is_generated()
            && stage.line() == self.first_line
            && self.runs.fetch_add(1, Relaxed) + 1 == self.at.count
        {
            self.text.get_or_init(|| text.clone());
            self.cancelled.store(true, Relaxed);
        }
        self.text.get().is_some()
    }

    /// The working text, if the run has stopped.
    pub fn text(&self) -> Option<String> {
        self.text.get().map(|text| text.part(0..text.len()))
    }

    pub fn warn_if_not_reached(&self) {
        let (runs, line) = (self.runs.load(Relaxed), self.at.line);
        if runs < self.at.count {
            let how_often =
                if runs == 0 { "never ran".to_owned() } else { format!("ran only {}", counted(runs, "time")) };
            message::warning(
                &format!("the stage on line {line} {how_often}, so `--stop-at` did not stop the run"),
                None,
            );
        }
    }
}

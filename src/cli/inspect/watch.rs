//! The flags that watch a run.

use retina::inspect::{Event, RunningStage};
use retina::{Options, Program, Runner, Source, inspect};

use super::lines::{self, LineRange};
use super::profile::Profile;
use super::stop::{self, Stop, StopAt};
use super::trace::{Format, Trace};
use crate::cli::message;
use crate::cli::source::Named;

#[derive(clap::Args, Debug, Default)]
pub struct WatchFlags {
    /// Show each stage as it runs, on stderr
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text", help_heading = "Debugging")]
    trace: Option<Format>,
    /// Trace only the stages on these lines, such as 3,10-14
    #[arg(long, value_name = "N[,N-M]", value_delimiter = ',', value_parser = lines::parse_range, help_heading = "Debugging")]
    trace_line: Vec<LineRange>,
    /// Trace with whole texts, each line on a line of its own
    #[arg(long, help_heading = "Debugging")]
    trace_full: bool,
    /// Print the working text and stop, before the stage on LINE runs for the COUNTth time [default COUNT: 1]
    #[arg(long, value_name = "LINE[:COUNT]", value_parser = stop::parse, help_heading = "Debugging")]
    stop_at: Option<StopAt>,
    /// Show the runs, matches and time of each stage afterwards, on stderr
    #[arg(long, help_heading = "Debugging")]
    profile: bool,
}

impl WatchFlags {
    pub fn is_on(&self) -> bool {
        self.format().is_some() || self.profile || self.stops()
    }

    pub fn stops(&self) -> bool {
        self.stop_at.is_some()
    }

    fn format(&self) -> Option<Format> {
        self.trace.or((self.trace_full || !self.trace_line.is_empty()).then_some(Format::Text))
    }

    /// Fails if a flag names a line that has no stage.
    pub fn check_lines(&self, source: &Source) -> Result<(), String> {
        lines::first_lines(source, &self.trace_line).map_err(|problem| format!("--trace-line: {problem}"))?;
        self.stop_at
            .map(|at| Stop::new(at, source))
            .transpose()
            .map(drop)
            .map_err(|problem| format!("--stop-at: {problem}"))
    }

    /// Lends `work` a runner that is watched as the flags ask, and what may stop it.
    pub fn with_runner<T>(
        &self,
        named: &Named,
        program: &Program,
        options: &Options,
        work: impl FnOnce(&mut Runner<'_>, Option<&Stop>) -> T,
    ) -> T {
        if !self.is_on() {
            return work(&mut program.runner(options), None);
        }
        let traced_lines = || lines::first_lines(&named.source, &self.trace_line).unwrap_or_default();
        let mut trace = self.format().map(|format| Trace::new(format, traced_lines(), self.trace_full));
        let mut profile = self.profile.then(Profile::new);
        let stop = self.stop_at.and_then(|at| Stop::new(at, &named.source).ok());
        let options = &stop.iter().map(|stop| stop.cancelled.clone()).fold(options.clone(), Options::cancel_flag);
        let on_event = |stage: RunningStage<'_>, event: &Event| {
            let has_stopped = stop.as_ref().is_some_and(|stop| stop.observe(stage, event));
            let mut show = || trace.iter_mut().filter(|_| !has_stopped).for_each(|trace| trace.observe(stage, event));
            match &mut profile {
                Some(profile) => profile.observe(stage, event, show),
                None => show(),
            }
        };
        let mut runner = match self.format() {
            Some(_) => inspect::watch_matches(program, options, on_event),
            None => inspect::watch(program, options, on_event),
        };
        let outcome = work(&mut runner, stop.as_ref());
        drop(runner);
        if let Some(profile) = profile {
            message::print(&profile.table(&named.name));
        }
        outcome
    }
}

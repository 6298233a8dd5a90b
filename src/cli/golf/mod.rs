//! `retina golf`

mod progress;
mod report;
mod write;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use clap::ValueHint;
use retina::golf::{GolfError, Golfer, Task};
use retina::share::Submission;
use retina::{Dialect, Source};

use super::failure::Failure;
use super::harness::{cases, output, share};
use super::source::{Named, is_stdin, name_of};
use super::{inspect, message, usage};

/// Longer than anyone waits, and short enough to calculate with.
const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

// Deferred, so that running a program does not pay for building these flags.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make a program shorter, and show that it still works
    Golf(Arguments),
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The file that holds the program
    #[arg(value_hint = ValueHint::FilePath)]
    program: PathBuf,
    /// The cases [default: the .toml file of the same name, if there is one]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cases: Option<PathBuf>,
    /// What every input looks like, from end to end [default: the case file's `generate`]
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    generate: Option<String>,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = usage::seconds, allow_hyphen_values = true)]
    time: Duration,
    /// Choose other inputs and other edits
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = usage::count::<u64>, allow_hyphen_values = true)]
    seed: u64,
    /// The version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION")]
    dialect: Option<Dialect>,
    /// Replace the program's file, and keep the old one as PROGRAM.bak
    #[arg(long)]
    write: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let path = &arguments.program;
    if is_stdin(path) && (arguments.write || arguments.cases.as_deref().is_some_and(is_stdin)) {
        let problem = if arguments.write { "--write cannot write to stdin" } else { "stdin can be read only once" };
        return Err(Failure::Usage(problem.into()));
    } else if path.extension().is_some_and(|extension| extension == "toml") && arguments.cases.is_none() {
        return Err(Failure::Run(format!("{} holds cases; name the program that they are for", name_of(path))));
    }
    let saved = share::read_program(path)?;
    let source = arguments.dialect.into_iter().fold(Source::new(&saved), Source::with_dialect);
    let named = Named { name: name_of(path), source };
    let Submission { code, dialect, .. } = Submission::of_source(&named.source);
    if let Some(lost) = share::lost_options(&named).filter(|_| arguments.write) {
        return Err(Failure::Usage(format!(
            "--write: {} is golfed without `{lost}`, so the result may not work with that",
            named.name
        )));
    }
    share::warn_of_slips(&named);

    let stop = stop_at_interrupt();
    let own_cases = Some(cases::beside(path)).filter(|cases| !is_stdin(path) && cases.exists());
    let cases_path = arguments.cases.as_deref().or(own_cases.as_deref());
    let (cases, own_regex) =
        cases_path.map(cases::read_inputs).transpose()?.map(|file| (file.cases, file.generate)).unwrap_or_default();
    let generate = arguments.generate.clone().or(own_regex);
    let task = Task { code, dialect, cases, generate, time: arguments.time.min(LONGEST_TIME), seed: arguments.seed };

    let started = Instant::now();
    let golfer = match Golfer::new(&task, Arc::new(move || started.elapsed()), stop) {
        Ok(golfer) => golfer,
        Err(error) => return refuse(error, &named.name, cases_path.filter(|_| arguments.generate.is_none())),
    };
    thread::scope(|scope| {
        let (golfer, workers) = (&golfer, thread::available_parallelism().map_or(1, NonZero::get));
        let start = |worker| thread::Builder::new().spawn_scoped(scope, move || golfer.work(worker, workers, &|| {}));
        let threads: Vec<_> = (0..workers).map_while(|worker| start(worker).ok()).collect();
        if threads.is_empty() {
            golfer.work(0, 1, &|| {});
        }
        progress::show(golfer, &task, started, &|| threads.iter().all(|thread| thread.is_finished()));
    });
    let outcome = golfer.finish();

    report::warn(&outcome);
    if arguments.json {
        output::print_json(&report::json(&outcome))?;
    } else {
        output::print(&report::text(&outcome, &task, &named.name))?;
    }
    if arguments.write && !outcome.steps.is_empty() {
        write::replace(path, &saved, &outcome.program)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// `regex_file` is the case file, if the regex came from there.
fn refuse(error: GolfError, name: &str, regex_file: Option<&Path>) -> Result<ExitCode, Failure> {
    match error {
        GolfError::Generate(error) => Err(cases::wrong_regex(&error, regex_file)),
        GolfError::Malformed(error) => {
            message::print(&inspect::report(&error, name));
            Ok(ExitCode::FAILURE)
        }
        error => Err(Failure::Run(format!("{name}: {error}"))),
    }
}

/// The first Ctrl+C sets the flag, and the second ends the process.
fn stop_at_interrupt() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGINT, flag};
        _ = flag::register_conditional_default(SIGINT, stop.clone());
        _ = flag::register(SIGINT, stop.clone());
    }
    stop
}

//! The `run` subcommand, which is also what a bare `retina PROGRAM` means.

mod accents;
mod content;
mod edit;
mod encoding;
mod failure;
mod filter;
mod flags;
mod input;
mod invocation;
mod job;
mod load;
mod notice;
mod output;
mod program_text;
mod report;
mod script;
mod status;
mod stdio;
mod targets;
mod walk;
mod watchdog;
mod workers;

use std::io::{self, Write};
use std::process::ExitCode;

pub use edit::{replace_file, replace_program, replace_with_backup};
pub use failure::Failure;
pub use flags::{Flags, USAGE};
pub use invocation::Invocation;
use job::{Job, Outcome};
pub use load::Loaded;
use output::Stdout;
pub use program_text::ProgramText;
use report::Reporter;
pub use script::load_file;
use targets::Target;
use watchdog::Watchdog;
use workers::Finished;

/// Makes a write past `ulimit -f` fail like any other, where the signal would kill the process.
pub fn catch_file_size_signal() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

pub fn main(invocation: Invocation) -> ExitCode {
    let loaded = match load::load(invocation, |_| {}) {
        Ok(loaded) => loaded,
        Err(status) => return status,
    };
    match Stdout::open().and_then(|mut stdout| run_on_inputs(&loaded, &mut stdout)) {
        Ok(()) => status::at_end(loaded.flags.require_match).into(),
        Err(error) => status::after_stdout_failed(error).into(),
    }
}

/// Fails if stdout does, since there is then no point in going on to other inputs.
fn run_on_inputs(loaded: &Loaded, stdout: &mut Stdout) -> io::Result<()> {
    let mut reporter = Reporter::new(loaded);
    let mut withheld = run_on_each(loaded, &targets::list(loaded), &mut reporter, stdout)?;
    if !withheld.is_empty() && status::has_matched() {
        reporter.is_second_round = true;
        withheld = run_on_each(loaded, &withheld, &mut reporter, stdout)?;
    }
    reporter.finish(withheld.len());
    Ok(())
}

/// Gives the targets that wait for a match in another.
fn run_on_each(
    loaded: &Loaded,
    targets: &[Target],
    reporter: &mut Reporter<'_>,
    stdout: &mut Stdout,
) -> io::Result<Vec<Target>> {
    let (options, mut withheld) = (&loaded.flags.options(), Vec::new());
    workers::for_each(loaded, targets, |target, finished| {
        if edit::has_user_quit() {
            return Ok(());
        }
        let warn = &|notice| reporter.warn(target, &notice);
        let (output, outcome) = match finished {
            Some(Finished { output, notices, outcome }) => {
                notices.into_iter().for_each(warn);
                (output, outcome)
            }
            None => (Vec::new(), Job { loaded, options, target, warn }.run(stdout)),
        };
        let has_more = !output.is_empty() || !stdout.is_finished();
        let _watchdog = loaded.flags.timeout.filter(|_| has_more).and_then(Watchdog::start);
        let ending = stdout.write_all(&output).and_then(|()| stdout.finish());
        // When stdout fails, so does the run that wrote to it, and that needs no second message.
        if ending.is_ok() || !matches!(outcome, Err(Failure::Write(_))) {
            reporter.report(target, &outcome);
        }
        withheld.extend(matches!(outcome, Ok(Outcome::Withheld)).then(|| target.clone()));
        ending
    })?;
    Ok(withheld)
}

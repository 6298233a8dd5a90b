//! The `run` subcommand, which is also what a bare `retina PROGRAM` means.

mod accents;
mod descriptor;
mod edit;
mod encoding;
mod failure;
mod filter;
mod flags;
mod input;
mod invocation;
mod load;
mod output;
mod program_text;
mod watchdog;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use encoding::Encoding;
use failure::{Failure, Reporter};
pub use flags::{Flags, USAGE};
pub use invocation::Invocation;
use load::Loaded;
use output::Stdout;
use watchdog::Watchdog;

use super::source;

/// Makes a write past `ulimit -f` fail like any other, where the signal would kill the process.
pub fn catch_file_size_signal() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

pub fn main(invocation: Invocation) -> ExitCode {
    let loaded = match load::load(invocation) {
        Ok(loaded) => loaded,
        Err(status) => return status,
    };
    match Stdout::open() {
        Ok(mut stdout) => run_on_each_input(&loaded, &mut stdout),
        Err(error) => failure::report_stdout(&error),
    }
    failure::status().into()
}

fn run_on_each_input(loaded: &Loaded, stdout: &mut Stdout) {
    let flags = &loaded.flags;
    let files = flags.files();
    let inputs = files.iter().copied().map(Some).chain(files.is_empty().then_some(None));
    let mut reporter = Reporter::new(&loaded.named.name, flags.edits());
    for path in inputs {
        let _watchdog = flags.timeout.and_then(Watchdog::start);
        let name = source::name_of(path.unwrap_or("-".as_ref()));
        let outcome = match path {
            Some(path) if flags.diff => edit::print_diff(loaded, path, &name, stdout),
            Some(path) if flags.edits() => edit::replace(loaded, path, &name),
            _ => print_result(loaded, path, &name, stdout),
        };
        let ending = stdout.finish().map_err(Failure::Stdout);
        // When stdout fails, so does the run that wrote to it, and that needs no second message.
        let outcome = if ending.is_err() && matches!(outcome, Err(Failure::Write(_))) { Ok(()) } else { outcome };
        for failure in [&outcome, &ending].into_iter().filter_map(|result| result.as_ref().err()) {
            reporter.report(failure, &name, path.is_some());
        }
        if ending.is_err() {
            return;
        }
    }
}

fn print_result(loaded: &Loaded, path: Option<&Path>, name: &str, stdout: &mut Stdout) -> Result<(), Failure> {
    let bytes = watchdog::INPUT.during(|| open(path, stdout)).map_err(Failure::Read)?;
    let input = input::open(bytes, name, loaded).map_err(Failure::Read)?;
    filter::apply(loaded, input, loaded.flags.encoding.unwrap_or(Encoding::UTF8), stdout)
}

fn open(path: Option<&Path>, stdout: &Stdout) -> io::Result<Box<dyn Read>> {
    let file = match path {
        None if io::stdin().is_terminal() => return Ok(Box::new(io::empty())),
        Some(path) if !source::is_stdin(path) => File::open(path)?,
        _ => descriptor::duplicate(io::stdin())?,
    };
    // A streaming run would read its own output until the disk was full.
    if stdout.goes_to(&file) {
        return Err(io::Error::other("it is also the output; --in-place edits a file"));
    }
    Ok(Box::new(file))
}

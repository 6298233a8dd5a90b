//! From the arguments to a compiled program and the flags that it runs under.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use retina::{Program, Source};

use super::flags::Flags;
use super::invocation::{Invocation, wrong_usage};
use super::program_text::{BlindSpots, ProgramText};
use super::watchdog::{self, Watchdog};
use crate::cli::source::{self, Named};
use crate::cli::{inspect, message, usage};

pub struct Loaded {
    pub flags: Flags,
    pub named: Named,
    pub program: Program,
    /// Those that are worth a warning.
    pub blind_spots: BlindSpots,
}

/// A failure has been reported by the time that its status is returned.
pub fn load(invocation: Invocation) -> Result<Loaded, ExitCode> {
    let given = &invocation.flags;
    if !given.has_program() {
        return Err(usage::report(&wrong_usage("give a PROGRAM file, or the program's lines with -e")));
    }
    let _watchdog = given.timeout.and_then(Watchdog::start);
    let (bytes, named) = read(given).map_err(|error| report_unreadable(given.program(), &error))?;
    let script_options = named.source.script_options();
    let flags = match script_options.filter(|options| !options.is_empty()) {
        Some(options) => invocation.with_script_options(options, &named.name).map_err(|error| usage::report(&error))?,
        None => invocation.flags,
    };
    check_files(&flags).map_err(|problem| usage::report(&wrong_usage(problem)))?;
    let is_script = script_options.is_some();
    let named = flags.source.named(named.name, named.source);

    let text = ProgramText::new(&bytes);
    if flags.warns() && flags.program().is_some() {
        text.warn_of_damage(&named.name);
    }
    let program = Program::new(&named.source).map_err(|error| {
        message::print(&error.report(&named.name, message::has_colour(&io::stderr())));
        ExitCode::FAILURE
    })?;
    let mut blind_spots = BlindSpots::default();
    if flags.warns() {
        inspect::warn_at_load(&named, &program);
        blind_spots = text.blind_spots(is_script);
        blind_spots.cr &= !flags.crlf;
    }
    Ok(Loaded { flags, named, program, blind_spots })
}

fn read(flags: &Flags) -> io::Result<(Vec<u8>, Named)> {
    // The pilcrow keeps a CR at the end of a line from being taken for part of a line break.
    let Some(path) = flags.program() else {
        return Ok((flags.source.lines.join("¶").into(), flags.source.load(None)?));
    };
    let bytes = watchdog::INPUT.during(|| source::read(path))?;
    let source = if flags.exact { Source::exact(&bytes) } else { Source::new(&bytes) };
    Ok((bytes, Named { name: source::name_of(path), source }))
}

fn report_unreadable(path: Option<&Path>, error: &io::Error) -> ExitCode {
    let name = path.map(source::name_of).unwrap_or_default();
    let help = "-e gives a program's lines instead of its file; a command, such as `check`, comes before any option";
    let may_be_no_path = error.kind() == io::ErrorKind::NotFound && !name.ends_with(".ret");
    message::error(&format!("cannot read the program {name}: {error}"), may_be_no_path.then_some(help));
    ExitCode::FAILURE
}

fn check_files(flags: &Flags) -> Result<(), &'static str> {
    let files = flags.files();
    if flags.edits() && (files.is_empty() || files.into_iter().any(source::is_stdin)) {
        return Err("--in-place and --diff need a FILE, and cannot work on stdin");
    }
    Ok(())
}

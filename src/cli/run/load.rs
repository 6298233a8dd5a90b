//! From the arguments to a compiled program and the flags that it runs under.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use ignore::overrides::Override;
use retina::Program;
use retina::inspect::{Diagnostic, check, unintended_result};

use super::flags::Flags;
use super::invocation::{Invocation, wrong_usage};
use super::output::over_budget;
use super::program_text::{BlindSpots, ProgramText};
use super::walk;
use super::watchdog::{self, Watchdog};
use crate::cli::source::{self, Given, Named};
use crate::cli::{inspect, message, usage};

/// A source is kept several times over, in 16-bit units.
const MEMORY_PER_PROGRAM_BYTE: usize = 16;

pub struct Loaded {
    pub flags: Flags,
    pub named: Named,
    pub program: Program,
    pub(super) globs: Override,
    pub(super) linked_input: Option<String>,
    /// Those that are worth a warning.
    pub(super) blind_spots: BlindSpots,
    /// The program would turn a file into a number or into nothing, probably by mistake.
    pub(super) has_slip: bool,
}

/// `adjust` has the last word on the flags. A failure has been reported by the time that its status is returned.
pub fn load(invocation: Invocation, adjust: impl FnOnce(&mut Flags)) -> Result<Loaded, ExitCode> {
    let refuse = |problem: &str| usage::report(&wrong_usage(problem));
    let typed = &invocation.flags;
    if !typed.has_program() {
        return Err(refuse("give a PROGRAM file, or the program's lines with -e"));
    }
    typed.source.conflict().map_or(Ok(()), Err).map_err(refuse)?;
    let _watchdog = typed.timeout.and_then(Watchdog::start);
    let name = typed.source.name(typed.program());
    let Given { source, bytes, input } = read(typed).map_err(|error| report_unreadable(&name, &error))?;
    let mut flags = invocation.with_options_of(&source, &name).map_err(|error| usage::report(&error))?;
    adjust(&mut flags);
    flags.conflict().map_or(Ok(()), Err).map_err(refuse)?;
    let globs = walk::globs(&flags.globs).map_err(|error| refuse(&message::printable(error.to_string())))?;
    let is_script = source.script_options().is_some();
    let named = flags.source.named(name, source);

    let text = ProgramText::new(&bytes);
    if flags.warns() && flags.program().is_some() {
        text.warn_of_damage(&named.name);
    }
    let compiled = flags.options().check_source(&named.source).and_then(|()| Program::new(&named.source));
    let program = compiled.map_err(|error| {
        message::print(&inspect::report(&error, &named.name));
        ExitCode::FAILURE
    })?;
    let slip = flags.edits().then(|| unintended_result(&program)).flatten();
    if let Some(slip) = slip.as_ref().filter(|_| flags.recursive && flags.replaces()) {
        inspect::print_diagnostic(slip, &named.name);
        message::error("no file is changed, since `-r -i` refuses a program with this slip", None);
        return Err(ExitCode::FAILURE);
    }
    let mut blind_spots = BlindSpots::default();
    if flags.warns() {
        warn(&flags, &named, &program, slip.as_ref());
        blind_spots = text.blind_spots(is_script);
        blind_spots.crlf &= flags.crlf.is_none();
    }
    blind_spots.nul = !flags.null;
    Ok(Loaded { flags, named, program, globs, linked_input: input, blind_spots, has_slip: slip.is_some() })
}

fn read(flags: &Flags) -> io::Result<Given> {
    let Some(path) = flags.program() else { return flags.source.inline() };
    let too_long = flags.max_memory().map_or(usize::MAX, |budget| (budget / MEMORY_PER_PROGRAM_BYTE).max(64 << 10));
    let bytes = watchdog::INPUT.during(|| source::read_start(path, too_long))?;
    if bytes.len() == too_long { Err(over_budget("it")) } else { Ok(Given::file(bytes, flags.exact)) }
}

/// `check` takes time, and its warnings would clutter a log. They are worth it where files are at stake or somebody looks.
fn warn(flags: &Flags, named: &Named, program: &Program, slip: Option<&Diagnostic>) {
    if !flags.edits() && !io::stderr().is_terminal() {
        return inspect::warn_at_load(named, program);
    }
    // An error is left to the run, which may never reach its stage.
    let is_further = |found: &&Diagnostic| !found.is_error() && slip.is_none_or(|slip| slip.code() != found.code());
    for warning in check(&named.source).iter().filter(is_further).chain(slip) {
        inspect::print_diagnostic(warning, &named.name);
    }
}

fn report_unreadable(name: &str, error: &io::Error) -> ExitCode {
    let help = "-e gives a program's lines instead of its file; a command, such as `check`, comes before any option";
    let may_be_no_path = error.kind() == io::ErrorKind::NotFound && !name.ends_with(".ret");
    message::error(&source::unreadable(name, error).to_string(), may_be_no_path.then_some(help));
    ExitCode::FAILURE
}

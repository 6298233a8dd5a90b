//! From the arguments to a compiled program and the flags that it runs under.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use retina::Program;
use retina::inspect::{Diagnostic, check, unintended_result};

use super::flags::Flags;
use super::invocation::{Invocation, wrong_usage};
use super::output::over_budget;
use super::program_text::{BlindSpots, ProgramText};
use super::walk::Globs;
use super::watchdog::{self, Watchdog};
use crate::cli::source::{self, Given, Named};
use crate::cli::{inspect, message, usage};

/// A source is kept several times over, in 16-bit units.
const MEMORY_PER_PROGRAM_BYTE: usize = 16;

pub struct Loaded {
    pub flags: Flags,
    pub named: Named,
    pub program: Program,
    pub(super) globs: Globs,
    pub(super) linked_input: Option<String>,
    /// Those that are worth a warning.
    pub(super) blind_spots: BlindSpots,
    /// Under the flags that edit: `check` has a warning, or the program would turn a file into a number or nothing.
    pub(super) has_warning: bool,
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
    let globs = Globs::new(&flags.globs).map_err(|error| refuse(&message::printable(error.to_string())))?;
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
    flags.watch.check_lines(&named.source).map_err(|problem| refuse(&problem))?;
    let has_warning = review(&flags, &named, &program)?;
    let mut blind_spots = BlindSpots::default();
    if flags.warns() {
        blind_spots = text.blind_spots(is_script);
        blind_spots.crlf &= flags.crlf.is_none();
    }
    blind_spots.nul = !flags.null;
    Ok(Loaded { flags, named, program, globs, linked_input: input, blind_spots, has_warning })
}

fn read(flags: &Flags) -> io::Result<Given> {
    let Some(path) = flags.program() else { return flags.source.inline() };
    let too_long = flags.max_memory().map_or(usize::MAX, |budget| (budget / MEMORY_PER_PROGRAM_BYTE).max(64 << 10));
    let bytes = watchdog::INPUT.during(|| source::read_start(path, too_long))?;
    if bytes.len() == too_long { Err(over_budget("it")) } else { Ok(Given::file(bytes, flags.exact)) }
}

/// Gives the warnings about a program and tells whether it has any, unless the flags refuse it.
fn review(flags: &Flags, named: &Named, program: &Program) -> Result<bool, ExitCode> {
    // `check` takes time, and its warnings would clutter a log. They are worth it where files are at stake or somebody looks.
    let is_shown = flags.edits() || (flags.warns() && io::stderr().is_terminal());
    let (is_strict, is_paired) = (flags.deny_warnings, flags.source.substitute);
    let mut found = if is_shown || is_strict || is_paired { check(&named.source) } else { Vec::new() };
    // Otherwise an error is left to the run, which may never reach its stage.
    found.retain(|found| is_strict || is_paired || !found.is_error());
    let slip = flags.edits().then(|| unintended_result(program)).flatten();
    found.retain(|found| slip.as_ref().is_none_or(|slip| slip.code() != found.code()));
    let refusal = if slip.is_some() && flags.recursive && flags.replaces() {
        Some("no file is changed, since `-r -i` refuses a program that prints nothing, or a count that no `C` asks for")
    } else {
        (is_strict && (slip.is_some() || !found.is_empty()))
            .then_some("the program is not run, because of `--deny-warnings`")
    };
    found.extend(slip);
    let is_refused = refusal.is_some() || found.iter().any(Diagnostic::is_error);
    if is_refused || (is_shown && flags.warns()) {
        found.iter().for_each(|found| inspect::print_diagnostic(found, &named.name));
    } else if flags.warns() {
        inspect::warn_at_load(named, program);
    }
    refusal.inspect(|refusal| message::error(refusal, None));
    if is_refused { Err(ExitCode::FAILURE) } else { Ok(!found.is_empty()) }
}

fn report_unreadable(name: &str, error: &io::Error) -> ExitCode {
    let help = "-e gives a program's lines instead of its file; a command, such as `check`, comes before any option";
    let may_be_no_path = error.kind() == io::ErrorKind::NotFound && !name.ends_with(".ret");
    message::error(&source::unreadable(name, error).to_string(), may_be_no_path.then_some(help));
    ExitCode::FAILURE
}

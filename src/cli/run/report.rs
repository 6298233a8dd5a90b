//! What stderr is told about the inputs, in their order.

use std::cell::Cell;

use super::failure::Failure;
use super::job::Outcome;
use super::load::Loaded;
use super::notice::Notice;
use super::status;
use super::targets::Target;
use crate::cli::{inspect, message, source};

const SPLIT_CHARACTER: &str = "the program splits a character in two, and a half cannot be written";
const WHOLE_CHARACTER: &str =
    r"an emoji or another character past U+FFFF counts as two; `(?:\p{Cs}{2}|.)` matches any one character whole";

pub struct Reporter<'a> {
    loaded: &'a Loaded,
    /// A mistake in the program fails on every file, and is shown once.
    last_error: String,
    /// Of the warnings about the format of files that `--recursive` found, only the first is shown.
    format_notices: Cell<usize>,
    changed: usize,
    read: usize,
    binary: usize,
    /// The files have been read, and their formats warned of, once before.
    pub is_second_round: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(loaded: &'a Loaded) -> Self {
        Self {
            loaded,
            last_error: String::new(),
            format_notices: Cell::new(0),
            changed: 0,
            read: 0,
            binary: 0,
            is_second_round: false,
        }
    }

    pub fn warn(&self, target: &Target, notice: &Notice) {
        if self.is_second_round && notice.is_about_format() {
            return;
        }
        let is_counted = matches!(target, Target::Found(_)) && notice.is_about_format();
        let is_repeated = is_counted && self.format_notices.replace(self.format_notices.get() + 1) > 0;
        if self.loaded.flags.warns() && !is_repeated {
            notice.print(&target.name());
        }
    }

    pub fn report(&mut self, target: &Target, outcome: &Result<Outcome, Failure>) {
        self.read += usize::from(!matches!(outcome, Ok(Outcome::Skipped)) && !self.is_second_round);
        match outcome {
            Ok(Outcome::Replaced) if self.lists_changes() => {
                self.changed += 1;
                message::print(&format!("changed {}", target.name()));
            }
            Ok(Outcome::Skipped) => self.binary += 1,
            Ok(_) => {}
            Err(failure) => self.report_failure(target, failure),
        }
    }

    pub fn finish(self, withheld: usize) {
        if self.loaded.flags.warns() && self.read == 0 && self.binary > 0 {
            let help = "`-r` skips a file that has a NUL, unless you name it";
            message::warning("no file is read, since all that were found are binary", Some(help));
        }
        if self.loaded.flags.warns() && withheld > 0 {
            message::note("no regex matched, so under `--require-match` no file changes");
        }
        if self.loaded.flags.warns() && self.format_notices.get() > 1 {
            let more = message::counted(self.format_notices.get() - 1, "more warning");
            message::note(&format!("{more} about line ends or accents went unshown; name a file to see its own"));
        }
        if self.lists_changes() {
            message::print(&format!("{} changed, of {} read", message::counted(self.changed, "file"), self.read));
        }
    }

    fn lists_changes(&self) -> bool {
        let flags = &self.loaded.flags;
        flags.recursive && flags.replaces() && flags.warns()
    }

    fn report_failure(&mut self, target: &Target, failure: &Failure) {
        let (name, edits) = (target.name(), self.loaded.flags.edits());
        match failure {
            Failure::Read(error) | Failure::Write(error) if edits => {
                message::error(&format!("cannot edit {name}: {error}"), None);
            }
            // Windows would say that access is denied.
            Failure::Read(_) if target.path().is_some_and(|path| !source::is_stdin(path) && path.is_dir()) => {
                message::error(&format!("cannot read {name}: it is a directory"), Some("`-r` walks a folder"));
            }
            Failure::Read(error) => message::error(&format!("cannot read {name}: {error}"), None),
            Failure::Write(error) => message::error(&format!("cannot write the result for {name}: {error}"), None),
            Failure::SplitCharacter => {
                message::error(&format!("cannot edit {name}: {SPLIT_CHARACTER}"), Some(WHOLE_CHARACTER));
            }
            Failure::Run(error, line) => {
                let place = line.map_or_else(|| name.clone(), |line| format!("line {line} of {name}"));
                let place = if edits { format!("{place}, which is left unchanged") } else { place };
                let report = inspect::report(error, &self.loaded.named.name);
                if report == self.last_error {
                    message::error(&format!("the same on {place}"), None);
                } else {
                    message::print(&report);
                    if target.path().is_some() || line.is_some() {
                        message::note(&format!("the input was {place}"));
                    }
                    self.last_error = report;
                }
            }
        }
        status::note_failure();
    }
}

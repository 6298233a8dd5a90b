//! All that is done for one input.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Write};

use retina::Options;

use super::content::Content;
use super::edit::Edit;
use super::encoding::Encoding;
use super::failure::Failure;
use super::filter::Filter;
use super::input::{Input, Survey};
use super::load::Loaded;
use super::notice::Notice;
use super::output::Stdout;
use super::targets::Target;
use super::{stdio, watchdog};
use crate::cli::source;

pub enum Outcome {
    Done,
    Replaced,
    /// A walk found it, but it is binary.
    Skipped,
}

pub struct Job<'a> {
    pub loaded: &'a Loaded,
    pub options: &'a Options,
    pub target: &'a Target,
    pub warn: &'a dyn Fn(Notice),
}

impl Job<'_> {
    pub fn run(&self, stdout: &mut Stdout) -> Result<Outcome, Failure> {
        let flags = &self.loaded.flags;
        let content = match self.target {
            Target::Found(path) => Content::of_regular(path),
            Target::Named(path) if flags.edits() => Content::of_any(path),
            _ => {
                let filter = Filter::start(self.loaded, self.options);
                let bytes = watchdog::INPUT.during(|| self.open(stdout)).map_err(Failure::Read)?;
                return self.print_result(filter, Input::open(bytes, flags.encoding, self.survey()), stdout);
            }
        };
        self.run_on_file(&content.map_err(Failure::Read)?, stdout)
    }

    pub fn run_on_file(&self, content: &Content<'_>, output: &mut dyn Write) -> Result<Outcome, Failure> {
        let flags = &self.loaded.flags;
        let is_found = matches!(self.target, Target::Found(_));
        if is_found && !flags.null && content.is_binary(flags.encoding).map_err(Failure::Read)? {
            return Ok(Outcome::Skipped);
        }
        if !flags.edits() {
            let filter = Filter::start(self.loaded, self.options);
            return self.print_result(filter, content.input(flags.encoding, self.survey()), output);
        }
        let edit = Edit { loaded: self.loaded, options: self.options, content, is_found, warn: self.warn };
        if flags.diff {
            return edit.print_diff(output).map(|()| Outcome::Done);
        }
        edit.replace().map(|is_replaced| if is_replaced { Outcome::Replaced } else { Outcome::Done })
    }

    fn print_result(
        &self,
        filter: Filter<'_>,
        input: io::Result<Input<'_>>,
        output: &mut dyn Write,
    ) -> Result<Outcome, Failure> {
        let encoding = self.loaded.flags.encoding.unwrap_or(Encoding::UTF8);
        filter.apply(input.map_err(Failure::Read)?, encoding, output).map(|()| Outcome::Done)
    }

    fn survey(&self) -> Survey<'_> {
        let notify = |notice| {
            (self.warn)(notice);
            Ok(())
        };
        if self.loaded.flags.warns() { Survey::new(self.loaded.blind_spots, notify) } else { Survey::default() }
    }

    fn open(&self, stdout: &Stdout) -> io::Result<Box<dyn BufRead + '_>> {
        let file = match self.target {
            Target::Linked(text) => return Ok(Box::new(text.as_bytes())),
            Target::Stdin if io::stdin().is_terminal() => return Ok(Box::new(io::empty())),
            Target::Named(path) if !source::is_stdin(path) => File::open(path)?,
            _ => stdio::direct(io::stdin())?,
        };
        // A streaming run would read its own output until the disk was full.
        if stdout.goes_to(&file) {
            return Err(io::Error::other("it is also the output; --in-place edits a file"));
        }
        Ok(Box::new(stdio::reader(file)))
    }
}

//! All that is done for one input.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Write};

use retina::Options;

use super::content::Content;
use super::edit::Edit;
pub use super::edit::Outcome;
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
        Edit { loaded: self.loaded, options: self.options, content, is_found, warn: self.warn }.run(output)
    }

    fn print_result(
        &self,
        filter: Filter<'_>,
        input: io::Result<Input<'_>>,
        output: &mut dyn Write,
    ) -> Result<Outcome, Failure> {
        let flags = &self.loaded.flags;
        let on_mixed = |mixed: Notice| match self.target {
            Target::Found(_) => self.notify(mixed),
            _ => mixed.refuse(),
        };
        let input = input.map_err(Failure::Read)?.with_crlf(flags.crlf, on_mixed);
        let label = flags.with_filename.then(|| self.target.name());
        filter.apply(input, flags.encoding.unwrap_or(Encoding::UTF8), label.as_deref(), output).map(|_| Outcome::Done)
    }

    fn notify(&self, notice: Notice) -> io::Result<()> {
        (self.warn)(notice);
        Ok(())
    }

    fn survey(&self) -> Survey<'_> {
        let notify = |notice| self.notify(notice);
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

//! Runs the program over one input, whole or line by line.

use std::io::{self, BufRead, Write};

use retina::{Dialect, Options, Runner};

use super::encoding::Encoding;
use super::failure::Failure;
use super::flags::Flags;
use super::input::Input;
use super::load::Loaded;
use super::notice::Doubt;
use super::output::{BoundedBuffer, Encoder, Labelled};
use super::status;
use super::watchdog::Watchdog;
use crate::cli::inspect;

/// The most bytes of UTF-8 for one of the units that `--max-size` counts.
const BYTES_PER_UNIT: usize = 3;

pub struct Filter<'a> {
    loaded: &'a Loaded,
    options: &'a Options,
    watchdog: Option<Watchdog>,
}

impl<'a> Filter<'a> {
    /// The time for one input starts now, and so includes opening it.
    pub fn start(loaded: &'a Loaded, options: &'a Options) -> Self {
        Self { loaded, options, watchdog: loaded.flags.timeout.and_then(Watchdog::start) }
    }

    /// One that never ends the process.
    pub fn unwatched(loaded: &'a Loaded, options: &'a Options) -> Self {
        Self { loaded, options, watchdog: None }
    }

    /// Puts the `label` before each line of the result. Tells if the run gives a reason to doubt that result.
    pub fn apply(
        self,
        input: Input<'_>,
        encoding: Encoding,
        label: Option<&str>,
        sink: &mut dyn Write,
    ) -> Result<Option<Doubt>, Failure> {
        let Loaded { flags, named, program, .. } = self.loaded;
        let mut encoder = Encoder::new(sink, encoding, input.writes_crlf.clone());
        let doubt = flags.watch.with_runner(named, program, self.options, |runner, stop| {
            if let Some(watchdog) = &self.watchdog {
                let (error, name) = (runner.timeout_reporter(watchdog.timeout), named.name.clone());
                watchdog.report_with(move || inspect::report(&error(), &name));
            }
            let mut output = Output::new(&mut encoder, label, flags);
            let mut outcome = run(runner, flags, input, &mut output);
            if let Some(text) = stop.and_then(|stop| stop.text()) {
                outcome = output.write_all(text.as_bytes()).map_err(Failure::Write).and_then(|()| output.end_result());
            }
            let outcome = outcome.and(output.sink.finish().map_err(Failure::Write));
            if runner.has_matched() {
                status::note_match();
            }
            outcome?;
            stop.filter(|_| flags.warns()).inspect(|stop| stop.warn_if_not_reached());
            if flags.edits() && runner.printed_lone_surrogate() {
                return Err(Failure::SplitCharacter);
            }
            let digitless_count = runner.had_digitless_count().then_some(Doubt::DigitlessCount);
            Ok(digitless_count.or((!output.has_printed).then_some(Doubt::PrintedNothing)))
        })?;
        encoder.finish().map(|()| doubt).map_err(Failure::Write)
    }
}

fn run(runner: &mut Runner<'_>, flags: &Flags, input: Input<'_>, output: &mut Output<'_>) -> Result<(), Failure> {
    if let Some(terminator) = flags.terminator().filter(|_| flags.each_line) {
        return each_line(runner, flags, input.chunks(), terminator, output);
    }
    let input = input.chomped(flags.terminator());
    let outcome = match input.whole {
        Some(text) => runner.run(text, output),
        None => runner.run_utf8_reader(&mut input.unbuffered(), output),
    };
    outcome.map_err(|error| Failure::of_run(error, None))?;
    output.end_result()
}

fn each_line(
    runner: &mut Runner<'_>,
    flags: &Flags,
    mut text: impl BufRead,
    terminator: u8,
    output: &mut Output<'_>,
) -> Result<(), Failure> {
    let mut number = 0;
    let mut run = |line: &[u8], output: &mut Output<'_>| {
        number += 1;
        output.sink.number = Some(number);
        let line = str::from_utf8(line).map_err(|error| Failure::Read(io::Error::other(error)))?;
        runner.run(line, output).map_err(|error| Failure::of_run(error, Some(number)))?;
        output.end_result()
    };
    let mut unfinished = BoundedBuffer::new("one of its lines", flags.max_buffer_len());
    // A line that has outgrown the size limit is run as it is, and the interpreter refuses it.
    while unfinished.bytes.len() <= max_text_len(flags) {
        // The other end of a pipeline may want its answer before it says more.
        output.flush().map_err(Failure::Write)?;
        let chunk = text.fill_buf().map_err(Failure::Read)?;
        if chunk.is_empty() {
            break;
        }
        let mut start = 0;
        for end in memchr::memchr_iter(terminator, chunk) {
            if unfinished.bytes.is_empty() {
                run(&chunk[start..end], output)?;
            } else {
                unfinished.write_all(&chunk[start..end]).map_err(Failure::Read)?;
                run(&unfinished.bytes, output)?;
                unfinished.bytes.clear();
            }
            start = end + 1;
        }
        unfinished.write_all(&chunk[start..]).map_err(Failure::Read)?;
        let len = chunk.len();
        text.consume(len);
    }
    if unfinished.bytes.is_empty() { Ok(()) } else { run(&unfinished.bytes, output) }
}

fn max_text_len(flags: &Flags) -> usize {
    flags.max_size().saturating_mul(BYTES_PER_UNIT)
}

/// Takes the results of runs, one after the other.
struct Output<'a> {
    sink: Labelled<'a>,
    terminator: Option<u8>,
    skips_empty: bool,
    /// Of the result that is being printed.
    len: usize,
    max_len: usize,
    has_printed: bool,
    /// What an empty result is printed as.
    blank: &'static [u8],
}

impl<'a> Output<'a> {
    fn new(sink: &'a mut dyn Write, label: Option<&'a str>, flags: &Flags) -> Self {
        // A reader of stdout can stop an endless program, but a file would take its output until the disk was full.
        let max_len = if flags.edits() { max_text_len(flags) } else { usize::MAX };
        let blank: &[u8] = if flags.source.dialect == Some(Dialect::V0_8_2) { b"\n" } else { b"" };
        let sink = Labelled::new(sink, label, flags.terminator().unwrap_or(b'\n'));
        Self {
            sink,
            terminator: flags.terminator(),
            skips_empty: flags.skip_empty,
            len: 0,
            max_len,
            has_printed: false,
            blank,
        }
    }

    fn end_result(&mut self) -> Result<(), Failure> {
        let is_skipped = std::mem::take(&mut self.len) == 0 && self.skips_empty;
        let terminator = self.terminator.filter(|_| !is_skipped);
        self.sink.write_all(terminator.as_slice()).map_err(Failure::Write)
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.len = self.len.saturating_add(bytes.len());
        self.has_printed |= !bytes.is_empty() && bytes != self.blank;
        if self.len > self.max_len {
            return Err(io::Error::other("the result would exceed the size limit, which `--max-size` sets"));
        }
        self.sink.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

//! Runs the program over one input, whole or line by line.

use std::io::{self, BufRead, BufReader, Read, Write};

use retina::Runner;

use super::encoding::Encoding;
use super::failure::Failure;
use super::input::Input;
use super::load::Loaded;
use super::output::Encoder;

const READ_LEN: usize = 64 << 10;

/// The most bytes of UTF-8 for one of the units that `--max-size` counts.
const BYTES_PER_UNIT: usize = 3;

pub fn apply(loaded: &Loaded, input: Input<'_>, encoding: Encoding, sink: &mut dyn Write) -> Result<(), Failure> {
    let Loaded { flags, named, program, .. } = loaded;
    let max_bytes = flags.max_size().saturating_mul(BYTES_PER_UNIT);
    let mut encoder = Encoder::new(sink, encoding, flags.crlf);
    // A reader of stdout can stop an endless program, but a file would take its output until the disk was full.
    let mut output = Capped { output: &mut encoder, left: flags.edits().then_some(max_bytes) };
    flags.watch.with_runner(named, program, &flags.options(), |runner| {
        if flags.each_line {
            return each_line(runner, input.text, &mut output, max_bytes);
        }
        runner.run_reader(&mut input.for_library(), &mut output).map_err(|error| Failure::of_run(error, None))?;
        if flags.chomp { output.output.write_all(b"\n").map_err(Failure::Write) } else { Ok(()) }
    })?;
    encoder.finish().map_err(Failure::Write)
}

fn each_line(
    runner: &mut Runner<'_>,
    text: impl Read,
    output: &mut Capped<'_>,
    max_bytes: usize,
) -> Result<(), Failure> {
    let allowance = output.left;
    let mut number = 0;
    let mut run = |line: &[u8], output: &mut Capped<'_>| {
        number += 1;
        output.left = allowance;
        let outcome = match str::from_utf8(line) {
            Ok(line) => runner.run(line, output),
            Err(_) => runner.run(&String::from_utf8_lossy(line), output),
        };
        outcome.map_err(|error| Failure::of_run(error, Some(number)))?;
        output.output.write_all(b"\n").map_err(Failure::Write)
    };
    let mut reader = BufReader::with_capacity(READ_LEN, text);
    let mut unfinished = Vec::new();
    // A line that has outgrown the size limit is run as it is, and the interpreter refuses it.
    while unfinished.len() <= max_bytes {
        // The other end of a pipeline may want its answer before it says more.
        output.flush().map_err(Failure::Write)?;
        let chunk = reader.fill_buf().map_err(Failure::Read)?;
        if chunk.is_empty() {
            break;
        }
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', chunk) {
            if unfinished.is_empty() {
                run(&chunk[start..end], output)?;
            } else {
                unfinished.extend_from_slice(&chunk[start..end]);
                run(&unfinished, output)?;
                unfinished.clear();
            }
            start = end + 1;
        }
        unfinished.try_reserve(chunk.len() - start).map_err(|error| Failure::Read(error.into()))?;
        unfinished.extend_from_slice(&chunk[start..]);
        let len = chunk.len();
        reader.consume(len);
    }
    if unfinished.is_empty() { Ok(()) } else { run(&unfinished, output) }
}

/// A writer that may take only so many more bytes.
struct Capped<'a> {
    output: &'a mut dyn Write,
    left: Option<usize>,
}

impl Write for Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(left) = &mut self.left {
            let exceeded = || io::Error::other("the result would exceed the size limit, which `--max-size` sets");
            *left = left.checked_sub(bytes.len()).ok_or_else(exceeded)?;
        }
        self.output.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

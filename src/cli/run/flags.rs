//! The options of a run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Parser, ValueHint, value_parser};
use retina::Options;

use super::encoding::Encoding;
use crate::cli::inspect::WatchFlags;
use crate::cli::source::SourceFlags;
use crate::cli::usage::{limit, seconds};

pub const USAGE: &str = "\
retina [run] [OPTIONS] PROGRAM [FILE...]
       retina [run] [OPTIONS] -e LINE [-e LINE]... [FILE...]";

#[derive(Parser)]
#[command(name = "retina", override_usage = USAGE, args_override_self = true)]
pub struct Flags {
    /// The file that holds the program, unless -e gives it
    #[arg(value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    first_path: Option<PathBuf>,
    /// Input files, each in a run of its own; `-` or none means stdin
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    later_paths: Vec<PathBuf>,
    #[command(flatten)]
    pub source: SourceFlags,
    /// Make random stages repeatable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Print no warnings
    #[arg(short, long)]
    quiet: bool,
    /// Stand in for the original: no scripts, CRLF repair or warnings, and arguments after PROGRAM are ignored
    #[arg(long)]
    pub exact: bool,
    #[command(flatten)]
    pub watch: WatchFlags,

    /// Drop one final LF from the input, and add one to the output
    #[arg(short = 'l', long, help_heading = "Text")]
    pub chomp: bool,
    /// Run afresh on each input line, and print each result as a line
    #[arg(short = 'n', long, help_heading = "Text")]
    pub each_line: bool,
    /// Read CRLF as LF, and write LF as CRLF
    #[arg(long, help_heading = "Text")]
    pub crlf: bool,
    /// Decode the input and encode the output so: latin1, utf-16le, shift_jis or another WHATWG label
    #[arg(long, value_name = "NAME", help_heading = "Text")]
    pub encoding: Option<Encoding>,
    /// Replace each FILE by its result, atomically
    #[arg(short, long, help_heading = "Text")]
    in_place: bool,
    /// Print a unified diff of what -i would do, and write nothing
    #[arg(long, help_heading = "Text")]
    pub diff: bool,

    /// Stop after this long, even inside one regex search
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds, help_heading = "Limits")]
    pub timeout: Option<Duration>,
    /// Stop rather than run more stages than this
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = limit, help_heading = "Limits")]
    max_steps: Option<u64>,
    /// Cap each of a text, the history, a match list and the backtracking stack [default: just under 1Gi]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = limit, help_heading = "Limits")]
    max_size: Option<u64>,
    /// Use at most this many threads on a long text [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(..=1024), help_heading = "Limits")]
    threads: Option<u16>,
}

impl Flags {
    pub fn program(&self) -> Option<&Path> {
        self.first_path.as_deref().filter(|_| self.source.lines.is_empty())
    }

    pub fn files(&self) -> Vec<&Path> {
        let paths = self.first_path.iter().chain(&self.later_paths).map(PathBuf::as_path);
        match self.program() {
            Some(_) if self.exact => Vec::new(),
            program => paths.skip(program.iter().len()).collect(),
        }
    }

    pub fn has_program(&self) -> bool {
        self.first_path.is_some() || !self.source.lines.is_empty()
    }

    pub fn edits(&self) -> bool {
        self.in_place || self.diff
    }

    pub fn warns(&self) -> bool {
        !self.quiet && !self.exact
    }

    pub fn max_size(&self) -> usize {
        self.max_size.map_or(Options::DEFAULT_MAX_SIZE, |size| size.min(i32::MAX as u64) as usize)
    }

    pub fn options(&self) -> Options {
        let options = Options::new().max_size(self.max_size()).threads(self.threads.unwrap_or(0).into());
        let options = self.timeout.into_iter().fold(options, Options::timeout);
        let options = self.max_steps.into_iter().fold(options, Options::max_steps);
        self.seed.into_iter().fold(options, Options::seed)
    }
}

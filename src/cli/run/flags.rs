//! The options of a run.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Parser, ValueHint, value_parser};
use retina::Options;

use super::encoding::Encoding;
use super::input::Crlf;
use crate::cli::inspect::WatchFlags;
use crate::cli::source::{self, SourceFlags};
use crate::cli::usage::{limit, seconds};

pub const DEFAULT_SUFFIX: &str = ".bak";

pub const USAGE: &str = "\
retina [run] [OPTIONS] PROGRAM [FILE...]
       retina [run] [OPTIONS] -e LINE [-e LINE]... [FILE...]
       retina [run] [OPTIONS] --link URL [FILE...]";

#[derive(Debug, Default, Parser)]
#[command(name = "retina", override_usage = USAGE, args_override_self = true)]
pub struct Flags {
    /// The file that holds the program, unless -e or --link gives it
    #[arg(value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    first_path: Option<PathBuf>,
    /// Input files, each in a run of its own; `-` or none means stdin
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    later_paths: Vec<PathBuf>,
    #[command(flatten)]
    pub source: SourceFlags,
    /// Make random stages repeatable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Print no warnings
    #[arg(short, long)]
    quiet: bool,
    /// Stand in for the original: no scripts, CRLF repair or warnings, and arguments after PROGRAM are ignored
    #[arg(long)]
    pub exact: bool,
    /// End with status 3 if no regex of the program matched in any input
    #[arg(long)]
    pub require_match: bool,
    /// End with status 1, before any input is read, if `retina check` has a warning about the program
    #[arg(long)]
    pub deny_warnings: bool,
    #[command(flatten)]
    pub watch: WatchFlags,

    /// Drop one final LF from the input, and add one to the output
    #[arg(short = 'l', long, help_heading = "Text")]
    chomp: bool,
    /// Run afresh on each input line, and print each result as a line
    #[arg(short = 'n', long, help_heading = "Text")]
    pub each_line: bool,
    /// With -n or -l: lines end in NUL instead of LF
    #[arg(short = 'z', long, help_heading = "Text")]
    pub null: bool,
    /// With -n or -l: print nothing for an empty result
    #[arg(long, help_heading = "Text")]
    pub skip_empty: bool,
    /// Put FILE: before each line of output, and with -n FILE:LINE:
    #[arg(short = 'H', long, help_heading = "Text")]
    pub with_filename: bool,
    /// Read CRLF as LF, and write LF as CRLF; with `auto`, only for an input that has CRLF
    #[arg(long, value_name = "WHEN", num_args = 0..=1, require_equals = true, default_missing_value = "always", help_heading = "Text")]
    pub crlf: Option<Crlf>,
    /// Decode the input and encode the output so: latin1, utf-16le, shift_jis or another WHATWG label
    #[arg(long, value_name = "NAME", help_heading = "Text")]
    pub encoding: Option<Encoding>,

    /// Replace each FILE by its result, atomically
    #[arg(short, long, help_heading = "Files")]
    in_place: bool,
    /// With -i: keep each old file as FILE.bak, or under another suffix
    #[arg(long, value_name = "SUFFIX", num_args = 0..=1, require_equals = true, default_missing_value = DEFAULT_SUFFIX, value_parser = parse_suffix, help_heading = "Files")]
    pub backup: Option<String>,
    /// With -i: show each change on the terminal, and ask whether to make it
    #[arg(long, help_heading = "Files")]
    pub confirm: bool,
    /// Name the files that -i would change, write nothing, and end with status 4 if there are any
    #[arg(long, help_heading = "Files")]
    pub check: bool,
    /// Print a unified diff of what -i would do, and write nothing
    #[arg(long, help_heading = "Files")]
    pub diff: bool,
    /// Walk each FILE that is a folder, or else `.`; skip ignored, hidden and binary files, and symlinks
    #[arg(short, long, help_heading = "Files")]
    pub recursive: bool,
    /// With -r: take only the files that match GLOB, or with `!GLOB` leave them out; may be repeated
    #[arg(short, long = "glob", value_name = "GLOB", help_heading = "Files")]
    pub globs: Vec<String>,
    /// With -r: take hidden files and folders too, but never those of a version control system
    #[arg(long, help_heading = "Files")]
    pub hidden: bool,
    /// With -r: take the files that git, .ignore or .rgignore would leave out too
    #[arg(long, help_heading = "Files")]
    pub no_ignore: bool,

    /// Stop after this long, even inside one regex search
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds, help_heading = "Limits")]
    pub timeout: Option<Duration>,
    /// Stop rather than run more stages than this
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = limit, help_heading = "Limits")]
    max_steps: Option<u64>,
    /// Cap each of a text, the history, a match list and the backtracking stack [default: just under 1Gi]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = limit, help_heading = "Limits")]
    max_size: Option<u64>,
    /// Cap the bytes of all that a run holds, such as 256Mi
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = limit, help_heading = "Limits")]
    max_memory: Option<u64>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(..=1024), help_heading = "Limits")]
    pub threads: Option<u16>,
    /// Compile no regex to native code
    #[arg(long, help_heading = "Limits")]
    no_jit: bool,
}

impl Flags {
    /// What clap would make of words that are all paths. Describing the options to it takes longer than a short run.
    pub fn of_paths(words: &[OsString]) -> Option<Self> {
        let is_path = |word: &OsString| word.as_encoded_bytes().first().is_some_and(|&first| first != b'-');
        let mut paths = words.iter().all(is_path).then(|| words.iter().map(PathBuf::from))?;
        Some(Self { first_path: paths.next(), later_paths: paths.collect(), ..Self::default() })
    }

    pub fn program(&self) -> Option<&Path> {
        self.first_path.as_deref().filter(|_| !self.source.is_inline())
    }

    pub fn files(&self) -> Vec<&Path> {
        let paths = self.first_path.iter().chain(&self.later_paths).map(PathBuf::as_path);
        match self.program() {
            Some(_) if self.exact => Vec::new(),
            program => paths.skip(program.iter().len()).collect(),
        }
    }

    pub fn has_program(&self) -> bool {
        self.first_path.is_some() || self.source.is_inline()
    }

    pub fn edits(&self) -> bool {
        self.in_place || self.diff || self.check
    }

    pub fn replaces(&self) -> bool {
        self.in_place && !self.diff && !self.check
    }

    /// For a caller that has the input in hand.
    pub fn drop_file_options(&mut self) {
        (self.in_place, self.diff, self.check, self.confirm) = Default::default();
        (self.recursive, self.hidden, self.no_ignore, self.with_filename) = Default::default();
        (self.backup, self.globs) = (None, Vec::new());
    }

    /// What ends a line, if the input is taken as lines.
    pub fn terminator(&self) -> Option<u8> {
        (self.chomp || self.each_line).then_some(if self.null { b'\0' } else { b'\n' })
    }

    /// Why these flags do not go together. Clap cannot tell, since some of them may come from a `#!` line.
    pub fn conflict(&self) -> Option<&'static str> {
        let files = self.files();
        let reads_stdin = (files.is_empty() && !self.recursive) || files.into_iter().any(source::is_stdin);
        let conflicts = [
            (self.edits() && reads_stdin, "--in-place, --diff and --check need a FILE, and cannot work on stdin"),
            (self.backup.is_some() && !self.edits(), "--backup needs --in-place"),
            (!self.globs.is_empty() && !self.recursive, "--glob needs --recursive"),
            (self.hidden && !self.recursive, "--hidden needs --recursive"),
            (self.no_ignore && !self.recursive, "--no-ignore needs --recursive"),
            (
                self.with_filename && self.edits(),
                "--with-filename is for printed results, not for --in-place, --diff or --check",
            ),
            (
                self.watch.stops() && self.edits(),
                "--stop-at prints the working text, and is not for --in-place, --diff or --check",
            ),
            (self.confirm && !self.in_place, "--confirm needs --in-place"),
            (
                self.confirm && self.replaces() && !has_terminal(),
                "--confirm needs a terminal to ask on; --diff shows the changes without one",
            ),
            (self.null && self.terminator().is_none(), "--null needs -n or -l"),
            (self.skip_empty && self.terminator().is_none(), "--skip-empty needs -n or -l"),
            (
                self.recursive && self.exact && self.program().is_some(),
                "--exact reads only stdin, so --recursive cannot",
            ),
        ];
        conflicts.into_iter().find_map(|(is_met, conflict)| is_met.then_some(conflict))
    }

    pub fn warns(&self) -> bool {
        !self.quiet && !self.exact
    }

    pub fn max_size(&self) -> usize {
        self.max_size.map_or(Options::DEFAULT_MAX_SIZE, |size| size.min(Options::LARGEST_MAX_SIZE as u64) as usize)
    }

    pub fn max_memory(&self) -> Option<usize> {
        self.max_memory.map(|bytes| bytes.try_into().unwrap_or(usize::MAX))
    }

    pub fn limit_memory_by_default(&mut self, bytes: u64) {
        self.max_memory.get_or_insert(bytes);
    }

    /// The most that a buffer outside the interpreter may hold: a long line, or one side of a diff.
    pub fn max_buffer_len(&self) -> usize {
        self.max_memory().map_or(usize::MAX, |budget| budget / 4)
    }

    pub fn thread_count(&self) -> usize {
        self.threads.filter(|&threads| threads > 0).map_or_else(cores, usize::from)
    }

    pub fn options(&self) -> Options {
        // A run only computes, so threads beyond the cores would only wait for each other.
        let threads = self.threads.map_or(0, |threads| cores().min(threads.into()));
        let options = Options::new().max_size(self.max_size()).threads(threads).jit(!self.no_jit);
        let options = self.timeout.into_iter().fold(options, Options::timeout);
        let options = self.max_steps.into_iter().fold(options, Options::max_steps);
        let options = self.max_memory().into_iter().fold(options, Options::max_memory);
        self.seed.into_iter().fold(options, Options::seed)
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() && (io::stdout().is_terminal() || io::stderr().is_terminal())
}

fn parse_suffix(text: &str) -> Result<String, &'static str> {
    let is_suffix = !text.is_empty() && !text.contains(std::path::is_separator);
    is_suffix.then(|| text.to_owned()).ok_or("expected the end of a file's name, such as .orig or ~")
}

#[test]
fn paths_alone_mean_what_they_mean_to_clap() {
    let (mut rng, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let choices = ["a.ret", "in put", "é", "help", "run", "a=-b", "", "-", "--", "-l"];
        let words: Vec<OsString> = (0..rng.u8(..4)).map(|_| rng.choice(choices).unwrap().into()).collect();
        if let Some(flags) = Flags::of_paths(&words) {
            let expected: Flags = crate::cli::usage::parse(&words).unwrap();
            assert_eq!(format!("{flags:?}"), format!("{expected:?}"));
            compared += 1;
        }
    }
    assert!(compared > 100);
}

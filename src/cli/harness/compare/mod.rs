//! `retina compare`: its flags, and the inputs that they name.

mod against;
mod puzzles;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::ValueHint;
use clap::builder::{ArgGroup, PossibleValuesParser, TypedValueParser};
use retina::harness::{CaseFile, DEFAULT_TIMEOUT, GenerateError, Generator};
use retina::puzzles::Puzzle;
use retina::{Dialect, Options};

use crate::cli::failure::Failure;
use crate::cli::message::printable;
use crate::cli::puzzles::input::Input;
use crate::cli::source::{is_stdin, name_of};
use crate::cli::usage;

const MOST_RANDOM_INPUTS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("reference").args(["puzzle", "against"]))]
pub struct Arguments {
    /// Compare one puzzle [default: all seven]
    #[arg(value_parser = puzzle_by_name())]
    puzzle: Option<Puzzle>,
    /// Your own input, or - for stdin [default: piped passwords or octopuses, else built-in inputs]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Try your own Retina program, on a puzzle or --against a command
    #[arg(long, value_name = "MINE.ret", requires = "reference", value_hint = ValueHint::FilePath)]
    program: Option<PathBuf>,
    /// The reference: split as a shell would, run without one, and given each input on stdin
    #[arg(long, value_name = "COMMAND", requires = "program", conflicts_with = "part")]
    against: Option<String>,
    /// The program's version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION", requires = "program")]
    dialect: Option<Dialect>,
    /// Which answer the program prints, for passwords and octopus
    #[arg(long, value_name = "1|2", requires = "puzzle", value_parser = clap::value_parser!(u8).range(1..=2))]
    #[arg(allow_hyphen_values = true)]
    part: Option<u8>,
    /// Stop each run after this long [default: 5, or 60 for the bundled programs]
    #[arg(long, value_name = "SECONDS", value_parser = usage::seconds, allow_hyphen_values = true)]
    timeout: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// An input, or - for stdin; repeat it for more
    #[arg(long, value_name = "FILE", requires = "reference", value_hint = ValueHint::FilePath, help_heading = "Inputs")]
    input: Vec<PathBuf>,
    /// The inputs of a case file [default with --against: the program's .toml file]
    #[arg(long, value_name = "FILE", requires = "reference", value_hint = ValueHint::FilePath, help_heading = "Inputs")]
    cases: Option<PathBuf>,
    /// Try N different generated inputs, up to a million, and shrink the first that shows a difference
    #[arg(long, value_name = "N", conflicts_with = "file", help_heading = "Inputs")]
    #[arg(value_parser = usage::count::<u64>, allow_hyphen_values = true)]
    random: Option<u64>,
    /// Generate inputs that match this regex from end to end [default: the case file's `generate`, or a puzzle's own kind]
    #[arg(long, value_name = "REGEX", requires_all = ["random", "reference"], allow_hyphen_values = true)]
    #[arg(help_heading = "Inputs")]
    generate: Option<String>,
    /// Choose other generated inputs
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random", help_heading = "Inputs")]
    #[arg(value_parser = usage::count::<u64>, allow_hyphen_values = true)]
    seed: u64,
}

fn puzzle_by_name() -> impl TypedValueParser<Value = Puzzle> {
    PossibleValuesParser::new(Puzzle::ALL.map(Puzzle::name)).try_map(|name| name.parse::<Puzzle>())
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    if arguments.random.is_some_and(|count| !(1..=MOST_RANDOM_INPUTS).contains(&count)) {
        return Err(Failure::Usage(format!("--random: must be a number from 1 to {MOST_RANDOM_INPUTS}")));
    }
    let paths = arguments.program.iter().chain(&arguments.file).chain(&arguments.input);
    if !arguments.input.is_empty() && paths.filter(|path| is_stdin(path)).count() > 1 {
        return Err(Failure::Usage("stdin can be read only once".into()));
    }
    match (&arguments.program, &arguments.against) {
        (Some(program), Some(command)) => against::run(program, command, arguments),
        _ => puzzles::run(arguments),
    }
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// An input that the user gave, and its timeout if it is a case that has one.
type Given = (Input, Option<Duration>);

impl Arguments {
    /// Those of the files, and then those of the cases.
    fn given_inputs(&self, cases: Option<(&Path, CaseFile)>) -> Result<Vec<Given>, Failure> {
        let files = self.file.iter().chain(&self.input).map(|path| Ok((Input::read(path)?, None)));
        let mut inputs = files.collect::<Result<Vec<_>, Failure>>()?;
        inputs.extend(cases.into_iter().flat_map(inputs_of_cases));
        Ok(inputs)
    }

    fn generator(&self, regex: &str) -> Result<Generator, GenerateError> {
        Ok(Generator::new(regex, &Options::new())?.with_timeout(self.timeout.unwrap_or(DEFAULT_TIMEOUT)))
    }
}

fn inputs_of_cases((path, file): (&Path, CaseFile)) -> impl Iterator<Item = Given> {
    file.cases.into_iter().enumerate().map(move |(index, case)| {
        let name = format!("{} ({}:{})", printable(case.label(index)), name_of(path), case.line);
        (Input { name, text: case.input }, case.timeout)
    })
}

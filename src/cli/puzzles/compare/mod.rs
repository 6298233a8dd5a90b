//! `retina compare`: its flags, and whom they set against the native solvers.

mod report;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use retina::{Dialect, Program, Source};

use super::failure::{Failure, conclude};
use super::input::{Input, read_file};
use super::progress::watch;
use super::values::whole;
use crate::cli::{inspect::warn_at_load, source::Named};
use retina::puzzles::compare::{self, Puzzle, Rivals, Solution};

const TIMEOUT_FOR_YOURS: Duration = Duration::from_secs(5);
const TIMEOUT_FOR_BUNDLED: Duration = Duration::from_secs(60);
const MOST_RANDOM_INPUTS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Compare one puzzle [default: all seven]
    #[arg(value_parser = puzzle_by_name())]
    puzzle: Option<Puzzle>,
    /// Your own input, or - for stdin [default: piped passwords or octopuses, else built-in inputs]
    file: Option<PathBuf>,
    /// Try your own Retina program instead of the bundled ones
    #[arg(long, value_name = "MINE.ret", requires = "puzzle")]
    program: Option<PathBuf>,
    /// The program's version of the language: 1.2 (the default) or 0.8.2
    #[arg(long, value_name = "VERSION", requires = "program")]
    dialect: Option<Dialect>,
    /// Which answer the program prints, for passwords and octopus
    #[arg(long, value_name = "1|2", requires = "puzzle", value_parser = clap::value_parser!(u8).range(1..=2))]
    #[arg(allow_hyphen_values = true)]
    part: Option<u8>,
    /// Try N generated inputs, up to a million, and shrink the first that shows a difference
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = whole::<u64>, allow_hyphen_values = true)]
    random: Option<u64>,
    /// Choose other generated inputs
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
    #[arg(value_parser = whole::<u64>, allow_hyphen_values = true)]
    seed: u64,
    /// Stop each run of a Retina program after this long [default: 5 for yours, 60 for the bundled ones]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    timeout: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn puzzle_by_name() -> impl TypedValueParser<Value = Puzzle> {
    PossibleValuesParser::new(Puzzle::ALL.map(Puzzle::name))
        .try_map(|name| Puzzle::ALL.into_iter().find(|puzzle| puzzle.name() == name).ok_or("no such puzzle"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let puzzles = arguments.puzzle.as_ref().map_or(&Puzzle::ALL[..], std::slice::from_ref);
    let field = puzzles.iter().map(|&puzzle| rivals(puzzle, arguments)).collect::<Result<Vec<_>, _>>()?;
    let (output, agrees) = match arguments.random {
        Some(count) => on_random_inputs(&field, count, arguments)?,
        None => on_given_inputs(&field, arguments)?,
    };
    conclude(&output, if agrees { Ok(()) } else { Err(Failure::Run("the comparison failed".into())) })
}

fn on_given_inputs(field: &[Rivals], arguments: &Arguments) -> Result<(String, bool), Failure> {
    let own_input = own_input(arguments)?;
    let mut comparisons = Vec::new();
    for rivals in field {
        let compare = |text: &str| watch("comparing", |progress| rivals.compare(text, progress));
        match &own_input {
            Some(input) => comparisons.push(compare(&input.text).map_err(|error| input.blame(error))?),
            None => {
                for text in rivals.puzzle.built_in_inputs() {
                    comparisons.push(compare(text)?);
                }
            }
        }
    }
    let agrees = comparisons.iter().all(|comparison| comparison.first_failure().is_none());
    let output = if arguments.json { report::json(&comparisons, agrees) } else { report::text(&comparisons, field) };
    Ok((output, agrees))
}

fn own_input(arguments: &Arguments) -> Result<Option<Input>, Failure> {
    match (&arguments.file, arguments.puzzle) {
        (Some(file), _) => Input::read(file).map(Some),
        (None, Some(Puzzle::Passwords | Puzzle::Octopus)) if !io::stdin().is_terminal() => {
            Ok(Some(Input::read(Path::new("-"))?).filter(|input| !input.text.is_empty()))
        }
        _ => Ok(None),
    }
}

fn on_random_inputs(field: &[Rivals], count: u64, arguments: &Arguments) -> Result<(String, bool), Failure> {
    if !(1..=MOST_RANDOM_INPUTS).contains(&count) {
        return Err(Failure::Usage(format!("--random: must be a number from 1 to {MOST_RANDOM_INPUTS}")));
    }
    let (mut passed, mut found) = (Vec::new(), None);
    for rivals in field {
        found = watch(rivals.puzzle.name(), |progress| compare::hunt(rivals, count, arguments.seed, progress))?;
        if found.is_some() {
            break;
        }
        passed.push(rivals);
    }
    let hunt = report::Hunt { count, passed, found };
    Ok((if arguments.json { hunt.json() } else { hunt.text() }, hunt.found.is_none()))
}

fn rivals(puzzle: Puzzle, arguments: &Arguments) -> Result<Rivals, Failure> {
    let (name, part) = (puzzle.name(), arguments.part.map(usize::from));
    if part.is_some_and(|part| part > puzzle.parts()) {
        return Err(Failure::Usage(format!("--part: {name} does not come in two parts")));
    }
    let part = part.filter(|_| puzzle.parts() > 1);
    let Some(path) = &arguments.program else {
        let bundled = Solution::bundled(puzzle, arguments.timeout.unwrap_or(TIMEOUT_FOR_BUNDLED));
        let solutions = bundled.filter(|solution| part.zip(solution.part).is_none_or(|(asked, own)| asked == own));
        return Ok(Rivals { puzzle, solutions: solutions.collect(), with_check: true });
    };
    if puzzle.parts() == 0 {
        let problem = format!("--program: {name} has no Retina solution; passwords, octopus, northcott and digits do");
        return Err(Failure::Usage(problem));
    } else if puzzle == Puzzle::Passwords && part.is_none() {
        return Err(Failure::Usage("--part: say which rule the program counts, 1 or 2".into()));
    }
    let timeout = arguments.timeout.unwrap_or(TIMEOUT_FOR_YOURS);
    let solution = Solution {
        name: path.display().to_string(),
        part,
        program: load(path, arguments.dialect)?,
        timeout,
        known_flaws: None,
    };
    Ok(Rivals { puzzle, solutions: vec![solution], with_check: false })
}

fn load(path: &Path, dialect: Option<Dialect>) -> Result<Program, Failure> {
    let bytes = read_file(path).map_err(|error| Failure::Run(format!("cannot read {}: {error}", path.display())))?;
    let source = dialect.into_iter().fold(Source::new(bytes), Source::with_dialect);
    let named = Named { name: path.display().to_string(), source };
    let program = Program::new(&named.source).map_err(|error| Failure::Run(format!("{}: {error}", named.name)))?;
    warn_at_load(&named, &program);
    Ok(program)
}

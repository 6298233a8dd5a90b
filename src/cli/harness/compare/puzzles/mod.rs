//! `retina compare` with the native solvers as the reference.

mod layout;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use retina::harness::{self, DEFAULT_TIMEOUT, Generator, Trial};
use retina::puzzles::compare::{self, Lineup, Solution};
use retina::puzzles::{Error, Puzzle, UNWATCHED};
use retina::{Dialect, Options, Program, Source};

use super::report::Report;
use super::{Arguments, clock};
use crate::cli::failure::Failure;
use crate::cli::harness::{cases, output};
use crate::cli::inspect::warn_at_load;
use crate::cli::message::printable;
use crate::cli::puzzles::input::{Input, read_file};
use crate::cli::puzzles::progress::watch;
use crate::cli::source::Named;

const TIMEOUT_FOR_BUNDLED: Duration = Duration::from_secs(60);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let generator = arguments.generate.as_deref().map(|regex| arguments.generator(regex)).transpose();
    let generator = generator.map_err(|error| cases::wrong_regex(&error, None))?;
    if arguments.random.is_some() && (arguments.cases.is_some() || !arguments.input.is_empty()) {
        return Err(Failure::Usage("--random: a puzzle takes either generated inputs or your own".into()));
    }
    let puzzles = arguments.puzzle.as_ref().map_or(&Puzzle::ALL[..], std::slice::from_ref);
    let lineups = puzzles.iter().map(|&puzzle| lineup(puzzle, arguments)).collect::<Result<Vec<_>, _>>()?;
    let report = match arguments.random {
        Some(count) => on_random_inputs(&lineups, count, generator.as_ref(), arguments.seed)?,
        None => on_given_inputs(&lineups, &own_inputs(arguments)?)?,
    };
    if arguments.json {
        output::print_json(&layout::json(&report, &lineups))?;
    } else {
        output::print(&layout::text(&report, &lineups))?;
    }
    if report.agrees() { Ok(ExitCode::SUCCESS) } else { Err(Failure::Run("the comparison failed".into())) }
}

fn on_given_inputs(lineups: &[Lineup], own_inputs: &[Input]) -> Result<Report<Error>, Failure> {
    let mut report = Report::new();
    for lineup in lineups {
        let compare = |text: &str| watch("comparing", |progress| lineup.compare(text, Duration::MAX, progress));
        let trial =
            |text: &str, found| Trial { name: lineup.puzzle.name().into(), input: text.into(), outcome: Ok(found) };
        for input in own_inputs {
            let mut comparison = compare(&input.text).map_err(|error| input.blame(error))?;
            if own_inputs.len() > 1 {
                comparison.question = format!("{}, {}", comparison.question, input.name);
            }
            report.add(trial(&input.text, comparison));
        }
        for text in lineup.puzzle.built_in_inputs().iter().filter(|_| own_inputs.is_empty()) {
            report.add(trial(text, compare(text)?));
        }
    }
    Ok(report)
}

fn own_inputs(arguments: &Arguments) -> Result<Vec<Input>, Failure> {
    let cases = arguments.cases.as_deref().map(|path| cases::read(path).map(|file| (path, file))).transpose()?;
    let mut inputs: Vec<Input> = arguments.given_inputs(cases)?.into_iter().map(|(input, _)| input).collect();
    let reads_a_pipe = matches!(arguments.puzzle, Some(Puzzle::Passwords | Puzzle::Octopus));
    if inputs.is_empty() && reads_a_pipe && !io::stdin().is_terminal() {
        inputs.extend(Some(Input::read(Path::new("-"))?).filter(|input| !input.text.is_empty()));
    }
    Ok(inputs)
}

fn on_random_inputs(
    lineups: &[Lineup],
    count: u64,
    generator: Option<&Generator>,
    seed: u64,
) -> Result<Report<Error>, Failure> {
    let mut report = Report::new();
    for lineup in lineups {
        let inputs: Box<dyn Iterator<Item = _>> = match generator {
            Some(generator) => Box::new(generator.inputs(seed)),
            None => Box::new(compare::inputs(lineup.puzzle, seed).map(Ok)),
        };
        let compare = |input: &str, timeout| lineup.compare(input, timeout, UNWATCHED);
        report
            .search(lineup.puzzle.name(), &compare, (count, inputs), generator)
            .map_err(|error| cases::wrong_regex(&error, None))?;
        if let Some((_, Trial { name, input, outcome: Err(error) })) = &report.stop {
            return Err(Failure::Run(format!(
                "the native solver refuses {name}, {}: {error}",
                harness::visible(input)
            )));
        } else if report.stop.is_some() {
            break;
        }
    }
    Ok(report)
}

fn lineup(puzzle: Puzzle, arguments: &Arguments) -> Result<Lineup<'static>, Failure> {
    let (name, part) = (puzzle.name(), arguments.part.map(usize::from));
    if part.is_some_and(|part| part > puzzle.parts()) {
        return Err(Failure::Usage(format!("--part: {name} does not come in two parts")));
    }
    let part = part.filter(|_| puzzle.parts() > 1);
    let lineup =
        |solutions, with_check| Lineup { puzzle, solutions, with_check, options: Options::new(), clock: &clock };
    let Some(path) = &arguments.program else {
        let bundled = Solution::bundled(puzzle, arguments.timeout.unwrap_or(TIMEOUT_FOR_BUNDLED));
        let solutions = bundled.filter(|solution| part.zip(solution.part).is_none_or(|(asked, own)| asked == own));
        return Ok(lineup(solutions.collect(), true));
    };
    if puzzle.parts() == 0 {
        let problem = format!("--program: {name} has no Retina solution; passwords, octopus, northcott and digits do");
        return Err(Failure::Usage(problem));
    } else if puzzle == Puzzle::Passwords && part.is_none() {
        return Err(Failure::Usage("--part: say which rule the program counts, 1 or 2".into()));
    }
    let timeout = arguments.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let program = load(path, arguments.dialect)?;
    Ok(lineup(vec![Solution { name: printable(path), part, program, timeout, known_flaws: None }], false))
}

fn load(path: &Path, dialect: Option<Dialect>) -> Result<Program, Failure> {
    let name = printable(path);
    let bytes = read_file(path, &name)?;
    let named = Named { name, source: dialect.into_iter().fold(Source::new(bytes), Source::with_dialect) };
    let program = Program::new(&named.source).map_err(|error| Failure::Run(format!("{}: {error}", named.name)))?;
    warn_at_load(&named, &program);
    Ok(program)
}

//! `retina compare` with the native solvers as the reference.

mod report;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use retina::harness::{self, DEFAULT_TIMEOUT, Finding, Generator};
use retina::puzzles::Puzzle;
use retina::puzzles::compare::{self, Lineup, Solution};
use retina::{Dialect, Options, Program, Source};

use super::{Arguments, clock, wrong_regex};
use crate::cli::failure::Failure;
use crate::cli::harness::output;
use crate::cli::inspect::warn_at_load;
use crate::cli::message::printable;
use crate::cli::puzzles::input::{Input, read_file};
use crate::cli::puzzles::progress::watch;
use crate::cli::source::Named;

const TIMEOUT_FOR_BUNDLED: Duration = Duration::from_secs(60);

pub fn run(generator: Option<Generator>, arguments: &Arguments) -> Result<ExitCode, Failure> {
    if arguments.random.is_some() && (arguments.cases.is_some() || !arguments.input.is_empty()) {
        return Err(Failure::Usage("--random: a puzzle takes either generated inputs or your own".into()));
    }
    let puzzles = arguments.puzzle.as_ref().map_or(&Puzzle::ALL[..], std::slice::from_ref);
    let lineups = puzzles.iter().map(|&puzzle| lineup(puzzle, arguments)).collect::<Result<Vec<_>, _>>()?;
    let agrees = match arguments.random {
        Some(count) => on_random_inputs(&lineups, count, generator.as_ref(), arguments)?,
        None => on_given_inputs(&lineups, arguments)?,
    };
    if agrees { Ok(ExitCode::SUCCESS) } else { Err(Failure::Run("the comparison failed".into())) }
}

fn on_given_inputs(lineups: &[Lineup], arguments: &Arguments) -> Result<bool, Failure> {
    let own_inputs = own_inputs(arguments)?;
    let mut comparisons = Vec::new();
    for lineup in lineups {
        let compare = |text: &str| watch("comparing", |progress| lineup.compare_with_progress(text, progress));
        for input in &own_inputs {
            let mut comparison = compare(&input.text).map_err(|error| input.blame(error))?;
            if own_inputs.len() > 1 {
                comparison.question = format!("{}, {}", comparison.question, input.name);
            }
            comparisons.push((lineup.puzzle, comparison));
        }
        for text in lineup.puzzle.built_in_inputs().iter().filter(|_| own_inputs.is_empty()) {
            comparisons.push((lineup.puzzle, compare(text)?));
        }
    }
    let agrees = comparisons.iter().all(|(_, comparison)| comparison.first_failure().is_none());
    if arguments.json {
        output::print_json(&report::json(&comparisons, agrees))?;
    } else {
        output::print(&report::text(&comparisons, lineups))?;
    }
    Ok(agrees)
}

fn own_inputs(arguments: &Arguments) -> Result<Vec<Input>, Failure> {
    let mut inputs: Vec<Input> = arguments.given_inputs()?.into_iter().map(|(input, _)| input).collect();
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
    arguments: &Arguments,
) -> Result<bool, Failure> {
    // A blank input would show little about a fault.
    let is_valid = |text: &str| generator.map_or(!text.trim().is_empty(), |generator| generator.admits(text));
    let mut search = report::Search { count, passed: Vec::new(), found: None };
    for lineup in lineups {
        let inputs: Box<dyn Iterator<Item = _>> = match generator {
            Some(generator) => Box::new(generator.inputs(arguments.seed)),
            None => Box::new(compare::inputs(lineup.puzzle, arguments.seed).map(Ok)),
        };
        let finding = watch(lineup.puzzle.name(), |progress| {
            let inputs = (0..count).zip(inputs).inspect(|&(done, _)| progress(done, count)).map(|(_, input)| input);
            harness::search(lineup, inputs, &is_valid, &clock, |_| {})
        });
        match finding.map_err(wrong_regex)? {
            Finding::Nothing => search.passed.push(lineup),
            Finding::Counterexample(found) => {
                search.found = Some((lineup.puzzle, found));
                break;
            }
            Finding::Unanswered { number, input, error } => {
                let input = harness::visible(&input);
                return Err(Failure::Run(format!("the native solver refuses random input {number}, {input}: {error}")));
            }
        }
    }
    if arguments.json {
        output::print_json(&search.json())?;
    } else {
        output::print(&search.text())?;
    }
    Ok(search.found.is_none())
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

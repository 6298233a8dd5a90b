//! Each puzzle's input as one text, which is how a program that claims to solve it gets it.

mod generate;
mod irregularity;

pub use generate::inputs;
pub use irregularity::{Irregularity, irregularities};

use crate::northcott::{self, Board};
use crate::{Error, Progress, Puzzle, Solved, Values, digits, lines, whole};

/// A name and its value.
type Setting<'a> = (&'a str, &'a str);

/// Reads the input, and has it solved natively.
pub fn solve<'a>(puzzle: Puzzle, text: &'a str, progress: Progress) -> Result<Box<dyn Solved + 'a>, Error> {
    let limit;
    let settings = match puzzle {
        Puzzle::Northcott => return Ok(northcott::answer(Board::parse(text)?)),
        Puzzle::Passwords | Puzzle::Octopus => Vec::new(),
        Puzzle::Digits => {
            limit = digits::parse_limit(text)?.to_string();
            vec![("below", &*limit)]
        }
        Puzzle::Submarine | Puzzle::Resistors | Puzzle::Raptors => settings(puzzle, text)?,
    };
    let solved = puzzle.solve(&Values::new(puzzle.parameters(), settings)?, text, progress)?;
    if puzzle == Puzzle::Octopus && solved.program_input().is_none() {
        return Err(Error::Limit("no state repeats within the limit, so there is no answer to compare with".into()));
    }
    Ok(solved)
}

/// The text as it is, unless it is a limit in a form such as `1e3`, which no solution is asked to read.
pub fn program_input(puzzle: Puzzle, text: &str, solved: &dyn Solved) -> String {
    let needs_rewriting = puzzle == Puzzle::Digits && text.trim().parse::<u128>().is_err();
    solved.program_input().filter(|_| needs_rewriting).unwrap_or_else(|| text.into())
}

/// The input of a puzzle that has only parameters: words such as `x0=2.5`, named like the flags of `solve`.
fn settings(puzzle: Puzzle, text: &str) -> Result<Vec<Setting<'_>>, Error> {
    let parameter = |name: &str| puzzle.parameters().iter().find(|parameter| parameter.name == name);
    let (mut settings, mut bombs_in_plane) = (Vec::new(), None);
    let words = |(number, line)| str::split_whitespace(line).map(move |word| (number, word));
    for (number, word) in lines::filled(text).flat_map(words) {
        let Some((known, value)) = word.split_once('=').and_then(|(name, value)| Some((parameter(name)?, value)))
        else {
            let names: Vec<&str> = puzzle.parameters().iter().map(|parameter| parameter.name).collect();
            let (names, word) = (names.join(", "), lines::excerpt(word));
            return Err(Error::line(number, format!("expected NAME=VALUE with one of {names}, not {word}")));
        };
        let wrong_value = |problem: String| Error::line(number, format!("{}: {problem}", known.name));
        if known.name == "plane" {
            whole::<u64>(value).map_err(|problem| wrong_value(problem.to_string()))?;
            bombs_in_plane = Some(value);
        } else {
            (known.validate)(value).map_err(wrong_value)?;
            settings.push((known.name, value));
        }
    }
    settings.extend(bombs_in_plane.into_iter().flat_map(|bombs| [("plane", "true"), ("limit", bombs)]));
    // Here a setting that another makes pointless is no error.
    let given = settings.iter().filter_map(|&(name, _)| parameter(name));
    let overruled: Vec<&str> = given.flat_map(|parameter| parameter.excludes).copied().collect();
    settings.retain(|(name, _)| !overruled.contains(name));
    Ok(settings)
}

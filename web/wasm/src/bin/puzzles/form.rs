//! A puzzle's parameters as the fields of a form, and its errors in the form's words.

use retina::puzzles::{Error, Kind, Puzzle};
use retina_protocol::puzzles::{Entry, Fault, Form, Parameter};

pub fn of(puzzle: Puzzle) -> Form {
    let parameters = puzzle.parameters().iter().map(|parameter| Parameter {
        name: parameter.name,
        label: parameter.label,
        help: parameter.help,
        default: parameter.default,
        entry: match parameter.kind {
            Kind::Single | Kind::List => Entry::Text,
            Kind::Switch => Entry::Switch,
            Kind::Choice(choices) => Entry::Choice(choices.to_vec()),
        },
        excludes: parameter.excludes.to_vec(),
        requires: parameter.requires,
    });
    Form { parameters: parameters.collect(), sample: puzzle.sample() }
}

/// The message stands by its field, so it does not name it.
pub fn fault(puzzle: Puzzle, error: Error) -> Fault {
    match error {
        Error::Parameter { name, problem } => Fault { field: Some(name), message: problem },
        Error::OutOfReach { name, problem } => Fault { field: Some(name), message: format!("this {problem}") },
        Error::Line { .. } | Error::Input(_) => {
            Fault { field: puzzle.sample().and(Some("input")), message: error.to_string() }
        }
        Error::Limit(_) | Error::Picture(_) => Fault { field: None, message: error.to_string() },
    }
}

//! The options on a script's `#!` line. The library passes over what it cannot use, which would change a result in silence.

use retina::{Argument, Dialect, ErrorKind, Source, printable};

use crate::Failure;

/// Each option, with what would be its value if it took one.
fn options(source: &Source) -> impl Iterator<Item = (&str, &str)> {
    let words = source.script_words().unwrap_or_default();
    let options = words.iter().enumerate().filter(|(_, word)| word.starts_with('-'));
    options.map(|(index, word)| word.split_once('=').unwrap_or((word, words.get(index + 1).map_or("", String::as_str))))
}

/// The names of those that only the command applies.
pub fn command_options(source: &Source) -> Vec<&str> {
    let is_read = |name: &str| ["--", "--dialect", "-E", "--extensions", "--arg"].contains(&name);
    options(source).map(|(name, _)| name).filter(|name| !is_read(name)).collect()
}

pub fn check(source: &Source) -> Result<(), Box<Failure>> {
    let Some(fault) = fault(source) else { return Ok(()) };
    let mut failure = Failure::new(ErrorKind::Program, format!("the `#!` line {fault}"));
    (failure.line, failure.column) = (Some(1), Some(1));
    Err(failure)
}

fn fault(source: &Source) -> Option<String> {
    let foreign = command_options(source).join(" ");
    if !foreign.is_empty() {
        return Some(format!("has `{}`, which only the `retina` command can apply", printable(foreign)));
    }
    let wrong_value = options(source).find_map(|(name, value)| {
        let rule = match name {
            "--dialect" => value.parse::<Dialect>().err(),
            "--arg" => value.parse::<Argument>().err(),
            _ => None,
        };
        rule.map(|rule| format!("has a wrong value for `{name}`: {rule}"))
    });
    wrong_value.or_else(|| source.script_words().err().map(Into::into))
}

//! The input of a puzzle that has only parameters: words such as `x0=2.5`, named like the flags of `solve`.

use std::fmt::Display;
use std::str::FromStr;

use crate::puzzles::{Error, lines};

pub struct Settings<'a> {
    /// Line number, name and value.
    entries: Vec<(usize, &'a str, &'a str)>,
}

impl<'a> Settings<'a> {
    pub fn parse(text: &'a str, names: &[&str]) -> Result<Self, Error> {
        let mut entries = Vec::new();
        for (number, line) in lines::filled(text) {
            for word in line.split_whitespace() {
                let Some((name, value)) = word.split_once('=').filter(|(name, _)| names.contains(name)) else {
                    let (names, word) = (names.join(", "), lines::excerpt(word));
                    return Err(Error::line(number, format!("expected NAME=VALUE with one of {names}, not {word}")));
                };
                entries.push((number, name, value));
            }
        }
        Ok(Self { entries })
    }

    /// The last value given for a name.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Error> {
        let entry = self.entries.iter().rfind(|entry| entry.1 == name);
        let parsed = entry
            .map(|&(number, _, value)| value.parse().map_err(|error| Error::line(number, format!("{name}: {error}"))));
        parsed.transpose()
    }

    pub fn get_or<T: FromStr<Err: Display>>(&self, name: &str, default: T) -> Result<T, Error> {
        Ok(self.get(name)?.unwrap_or(default))
    }
}

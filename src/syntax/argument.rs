//! A value that a program is given from outside.

use std::str::FromStr;

use crate::text::{self, Text, View, category};

/// A named value for a program, which is never read as code.
///
/// It acts as a named group that has already captured the value and takes no number: `${name}` inserts it, and
/// `\k<name>` matches it. A program that captures a group of the same name does not compile.
///
/// ```
/// use retina::{Argument, Program, Source};
///
/// let source = Source::new("\\k<old>\n${new}")
///     .with_argument(Argument::new("old", "a.b")?)
///     .with_argument("new=$1*".parse()?);
/// assert_eq!(Program::new(&source)?.run("a.b a-b")?, "$1* a-b");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Argument {
    pub(super) name: Vec<u16>,
    pub(super) value: Text,
}

impl Argument {
    /// # Errors
    ///
    /// If a group could not have this name.
    pub fn new(name: &str, value: &str) -> Result<Self, &'static str> {
        let name = text::units(name);
        if name.first().is_none_or(|&first| category::is_digit(first)) || !name.iter().copied().all(category::is_name) {
            return Err("a name consists of letters, digits and `_`, and does not start with a digit");
        }
        Ok(Self { name, value: View::Wide(&text::units(value)).into() })
    }
}

/// Reads `NAME=VALUE`.
impl FromStr for Argument {
    type Err = &'static str;

    fn from_str(assignment: &str) -> Result<Self, Self::Err> {
        let (name, value) = assignment.split_once('=').ok_or("an argument is written NAME=VALUE")?;
        Self::new(name, value)
    }
}

//! One change that makes a program shorter.

use crate::Source;
use crate::share::{ByteCount, Submission};

/// How far a step is known to keep the program right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// For every input, it prints what the program before the step prints.
    Always,
    /// It agrees with the given program on the cases and on the inputs drawn from the regex.
    Generated,
    /// It passes the cases.
    Cases,
}

impl Trust {
    pub fn name(self) -> &'static str {
        match self {
            Self::Always => "always",
            Self::Generated => "generated",
            Self::Cases => "cases",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The whole program after the step.
    pub program: String,
    pub saved: usize,
    pub reason: String,
    pub trust: Trust,
}

impl Step {
    /// The lines from the first to the last that differ, as they were and as they are.
    pub fn changed_lines<'a>(&'a self, before: &'a str) -> [Vec<&'a str>; 2] {
        let [old, new] = [before, &self.program].map(|code| code.split('\n').collect::<Vec<_>>());
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        [old, new].map(|lines| lines[start..lines.len() - end].to_vec())
    }
}

/// What to write for some code in place of a program. A script keeps its `#!` line, and gives `None` if a line of the
/// code would be taken for a comment.
pub fn in_place_of(written: &str, code: &str) -> Option<String> {
    let Some(shebang) = written.lines().next().filter(|_| Source::new(written).script_options().is_some()) else {
        return Some(code.into());
    };
    Some(format!("{shebang}\n{code}\n")).filter(|script| Submission::of_source(&Source::new(script)).code == code)
}

pub fn bytes(code: &str) -> usize {
    if code.is_ascii() { code.len() } else { ByteCount::of(code).bytes }
}

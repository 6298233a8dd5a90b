//! One change that makes a program shorter.

use crate::share::ByteCount;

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

pub fn bytes(code: &str) -> usize {
    if code.is_ascii() { code.len() } else { ByteCount::of(code).bytes }
}

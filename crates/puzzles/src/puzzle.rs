//! The seven puzzles by name: all that a front end needs to offer one and to answer it.

use std::str::FromStr;

use super::{Error, Parameter, Progress, Solved, Values};
use super::{digits, northcott, octopus, passwords, raptors, resistors, submarine};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Puzzle {
    Passwords,
    Octopus,
    Northcott,
    Submarine,
    Digits,
    Resistors,
    Raptors,
}

impl Puzzle {
    pub const ALL: [Self; 7] = [
        Self::Passwords,
        Self::Octopus,
        Self::Northcott,
        Self::Submarine,
        Self::Digits,
        Self::Resistors,
        Self::Raptors,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Passwords => "passwords",
            Self::Octopus => "octopus",
            Self::Northcott => "northcott",
            Self::Submarine => "submarine",
            Self::Digits => "digits",
            Self::Resistors => "resistors",
            Self::Raptors => "raptors",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Passwords => "Count the passwords that obey their policies (Advent of Code 2020, day 2)",
            Self::Octopus => "Count the flashes of a grid of octopuses (Advent of Code 2021, day 11)",
            Self::Northcott => "List the winning moves in Northcott's game",
            Self::Submarine => "Bomb a submarine whose start and velocity are unknown",
            Self::Digits => "Find the numbers divisible by themselves without their first digit (OEIS A292683)",
            Self::Resistors => "Find the resistance across an infinite grid of resistors (xkcd 356)",
            Self::Raptors => "Find the best heading among three velociraptors (xkcd 135)",
        }
    }

    pub fn parameters(self) -> &'static [Parameter] {
        match self {
            Self::Passwords => &[],
            Self::Octopus => octopus::PARAMETERS,
            Self::Northcott => northcott::PARAMETERS,
            Self::Submarine => submarine::PARAMETERS,
            Self::Digits => digits::PARAMETERS,
            Self::Resistors => resistors::PARAMETERS,
            Self::Raptors => raptors::PARAMETERS,
        }
    }

    /// The published input, for a puzzle that reads one.
    pub fn sample(self) -> Option<&'static str> {
        match self {
            Self::Passwords => Some(passwords::SAMPLE),
            Self::Octopus => Some(octopus::SAMPLE),
            _ => None,
        }
    }

    pub fn has_figures(self) -> bool {
        matches!(self, Self::Octopus | Self::Submarine | Self::Resistors | Self::Raptors)
    }

    /// What it is compared on.
    pub fn built_in_inputs(self) -> &'static [&'static str] {
        match self {
            Self::Passwords => &[passwords::SAMPLE],
            Self::Octopus => &[octopus::SAMPLE],
            Self::Northcott => &[northcott::PUBLISHED_POSITION],
            Self::Submarine => &["strategy=sweep", "strategy=prime-lanes", "plane=1000"],
            Self::Digits => &["1000"],
            Self::Resistors => &["lattice=hex", "lattice=square"],
            Self::Raptors => &["acceleration=0", "acceleration=4"],
        }
    }

    /// How many answers a Retina program can be asked for. None where the answer needs real numbers.
    pub fn parts(self) -> usize {
        match self {
            Self::Passwords | Self::Octopus => 2,
            Self::Northcott | Self::Digits => 1,
            Self::Submarine | Self::Resistors | Self::Raptors => 0,
        }
    }

    /// `input` is read only by the puzzles that have a [`sample`](Self::sample).
    pub fn solve<'a>(self, values: &Values, input: &'a str, progress: Progress) -> Result<Box<dyn Solved + 'a>, Error> {
        let input = input.strip_prefix('\u{feff}').unwrap_or(input);
        match self {
            Self::Passwords => passwords::answer(input),
            Self::Octopus => octopus::answer(values, input, progress),
            Self::Northcott => northcott::board(values).map(northcott::answer),
            Self::Submarine => submarine::answer(values, progress),
            Self::Digits => digits::answer(values),
            Self::Resistors => resistors::answer(values),
            Self::Raptors => raptors::answer(values),
        }
    }
}

impl FromStr for Puzzle {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|puzzle| puzzle.name() == name).ok_or("no such puzzle")
    }
}

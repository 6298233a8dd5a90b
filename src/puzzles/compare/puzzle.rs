//! The seven puzzles by name, with their built-in inputs.

use crate::puzzles::{northcott, octopus, passwords};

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
}

//! What each puzzle is compared on.

use crate::{Puzzle, northcott, octopus, passwords};

impl Puzzle {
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

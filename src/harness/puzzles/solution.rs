//! Retina programs that claim to solve a puzzle.

use std::time::Duration;

use retina_puzzles::Puzzle;
use retina_puzzles::inputs::Irregularity;

pub struct Solution {
    pub name: String,
    /// Counted from 1. With none, the program prints every part's answer.
    pub part: Option<usize>,
    pub program: crate::Program,
    pub timeout: Duration,
    pub known_flaws: Option<&'static Flaws>,
}

/// The inputs that a published program is known to get wrong.
pub struct Flaws {
    pub description: &'static str,
    pub(super) irregularities: [Irregularity; 2],
}

const FLAWS_OF_PART_1: Flaws = Flaws {
    description: "blank lines, which it counts, nor to CRLF or characters other than a to z",
    irregularities: [Irregularity::BlankLine, Irregularity::StrangeCharacter],
};
const FLAWS_OF_PART_2: Flaws = Flaws {
    description: "positions past the end of a password, nor to some letters outside a to z, such as $",
    irregularities: [Irregularity::PastTheEnd, Irregularity::StrangeCharacter],
};

/// The name and the text of a file in `programs`.
macro_rules! program {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../programs/", $name)))
    };
}

impl Solution {
    pub fn bundled(puzzle: Puzzle, timeout: Duration) -> impl Iterator<Item = Self> {
        let all = [
            (Puzzle::Passwords, program!("passwords-1.ret"), Some(1), Some(&FLAWS_OF_PART_1)),
            (Puzzle::Passwords, program!("passwords-1-robust.ret"), Some(1), None),
            (Puzzle::Passwords, program!("passwords-2.ret"), Some(2), Some(&FLAWS_OF_PART_2)),
            (Puzzle::Passwords, program!("passwords-2-robust.ret"), Some(2), None),
            (Puzzle::Octopus, program!("octopus.ret"), None, None),
            (Puzzle::Northcott, program!("northcott.ret"), None, None),
            (Puzzle::Digits, program!("digits.ret"), None, None),
        ];
        all.into_iter().filter(move |entry| entry.0 == puzzle).map(move |(_, (name, source), part, known_flaws)| {
            let program = crate::Program::compile(source).expect("the bundled programs compile");
            Self { name: name.into(), part, program, timeout, known_flaws }
        })
    }
}

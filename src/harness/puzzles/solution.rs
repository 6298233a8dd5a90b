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

struct Bundled {
    puzzle: Puzzle,
    name: &'static str,
    source: &'static str,
    part: Option<usize>,
    known_flaws: Option<&'static Flaws>,
}

macro_rules! bundle {
    ($puzzle:ident, $name:literal, $part:expr, $known_flaws:expr) => {
        Bundled {
            puzzle: Puzzle::$puzzle,
            name: $name,
            source: include_str!(concat!("../../../programs/", $name)),
            part: $part,
            known_flaws: $known_flaws,
        }
    };
}

const BUNDLED: [Bundled; 7] = [
    bundle!(Passwords, "passwords-1.ret", Some(1), Some(&FLAWS_OF_PART_1)),
    bundle!(Passwords, "passwords-1-robust.ret", Some(1), None),
    bundle!(Passwords, "passwords-2.ret", Some(2), Some(&FLAWS_OF_PART_2)),
    bundle!(Passwords, "passwords-2-robust.ret", Some(2), None),
    bundle!(Octopus, "octopus.ret", None, None),
    bundle!(Northcott, "northcott.ret", None, None),
    bundle!(Digits, "digits.ret", None, None),
];

impl Solution {
    pub fn bundled(puzzle: Puzzle, timeout: Duration) -> impl Iterator<Item = Self> {
        BUNDLED.iter().filter(move |bundled| bundled.puzzle == puzzle).map(move |bundled| Self {
            name: bundled.name.into(),
            part: bundled.part,
            program: crate::Program::compile(bundled.source).expect("the bundled programs compile"),
            timeout,
            known_flaws: bundled.known_flaws,
        })
    }
}

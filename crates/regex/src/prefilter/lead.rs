//! What a match consumes before some place in it, and so how far before that place it may start.

use crate::ir::{CharSet, FirstSet, Ranges, Summary};
use crate::literals::Rarity;
use crate::program::Scanner;
use crate::syntax::Direction;
use crate::text::Unit;

/// Up to so many units of a set.
#[derive(Clone, Copy)]
struct Stretch {
    uses: FirstSet,
    longest: usize,
}

impl Stretch {
    const EMPTY: Self = Self { uses: FirstSet::NONE, longest: 0 };

    fn then(self, next: Self) -> Self {
        Self { uses: self.uses | next.uses, longest: self.longest.saturating_add(next.longest) }
    }
}

/// A row of stretches, of which only the second and the fourth may lack a bound.
///
/// Keeping them apart lets `\w+\s+` reach back over one word, where a single set would take in a whole sentence.
#[derive(Clone, Copy)]
pub struct Lead {
    stretches: [Stretch; 5],
    pub shortest: usize,
}

impl Lead {
    pub const EMPTY: Self = Self { stretches: [Stretch::EMPTY; 5], shortest: 0 };

    pub fn then(self, Summary { uses, shortest, longest, .. }: Summary) -> Self {
        let ([a, b, c, d, e], next) = (self.stretches, Stretch { uses, longest });
        let stretches = match longest {
            ..usize::MAX => [a, b, c, d, e.then(next)],
            _ if b.longest == 0 => [a.then(c), d, e, next, Stretch::EMPTY],
            _ => [a, b.then(c).then(d), e, next, Stretch::EMPTY],
        };
        Self { stretches, shortest: self.shortest.saturating_add(shortest) }
    }

    pub fn or(mut self, other: Self) -> Self {
        for (own, other) in self.stretches.iter_mut().zip(other.stretches) {
            *own = Stretch { uses: own.uses | other.uses, longest: own.longest.max(other.longest) };
        }
        Self { shortest: self.shortest.min(other.shortest), ..self }
    }

    pub fn longest(&self) -> usize {
        self.stretches.into_iter().fold(Stretch::EMPTY, Stretch::then).longest
    }

    /// How far it is likely to reach.
    pub fn length(&self, rarity: &Rarity, wide: bool) -> f64 {
        let length = |Stretch { uses, longest }: &Stretch| {
            let share = if *longest == 0 { 0.0 } else { rarity.share(&Ranges::covering(*uses, wide)) };
            (*longest as f64).min(share / (1.0 - share).max(1e-4))
        };
        self.stretches.iter().map(length).sum()
    }

    /// How many starts each find of the place is likely to leave open.
    pub fn starts(&self, rarity: &Rarity, wide: bool) -> f64 {
        1.0 + self.length(rarity, wide).min((self.longest() - self.shortest) as f64)
    }
}

/// A [`Lead`], ready to be measured in a text.
#[derive(Debug)]
pub struct Reach {
    /// The last comes first.
    stretches: Vec<(Scanner, usize)>,
    pub shortest: usize,
    pub longest: usize,
}

impl Reach {
    pub fn new(lead: &Lead, wide: bool) -> Self {
        let stretches = lead.stretches.iter().rev().filter(|stretch| stretch.longest > 0);
        let stretches =
            stretches.map(|stretch| (Scanner::new(&CharSet::covering(stretch.uses), wide), stretch.longest));
        Self { stretches: stretches.collect(), shortest: lead.shortest, longest: lead.longest() }
    }

    /// No match that has the place here or later starts between `low` and the result. That holds for later places too,
    /// since any stretch may be empty.
    #[inline(always)]
    pub fn start<U: Unit>(&self, text: &[U], place: usize, low: usize) -> usize {
        self.stretches.iter().fold(place, |at, (scanner, longest)| {
            at - scanner.count(text, at, Direction::Backward, (at - low).min(*longest))
        })
    }
}

#[test]
fn two_runs_reach_back_over_one_of_each() {
    let run =
        |unit: u8| Summary { uses: FirstSet::of(unit.into()), shortest: 1, longest: usize::MAX, ..Summary::EMPTY };
    let reach = Reach::new(&Lead::EMPTY.then(run(b'a')).then(run(b' ')), false);
    assert_eq!([0, 7].map(|low| reach.start(b"aa aa aaa  x", 11, low)), [6, 7]);
}

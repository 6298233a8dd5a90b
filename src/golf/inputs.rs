//! Hunts for inputs that could tell a wrong program from a right one.
//!
//! Draws from the regex seldom hit the inputs that matter, such as balanced brackets or a power of ten. So the hunter
//! keeps a few inputs for each way in which the given program behaves, and mutates the rare ways as often as the
//! common.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

use fastrand::Rng;
use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::bench::Example;
use crate::harness::{GenerateError, Generator};

/// A series of draws begins with short texts, and reaches the longest after this many.
const DRAWS_IN_A_SERIES: usize = 100;
const MUTATIONS_IN_A_BATCH: usize = 400;
const KEPT_FOR_A_BEHAVIOUR: usize = 6;
const MOST_BEHAVIOURS: usize = 2000;
/// A mutation may make an input this long, or twice as long as one that was drawn.
const LONG_INPUT: usize = 300;
const MOST_REMEMBERED: usize = 1 << 22;

pub struct Hunter {
    generator: Generator,
    random: Rng,
    seen: HashSet<u64>,
    /// The index in `kept` of each behaviour.
    behaviours: BTreeMap<u64, usize>,
    kept: Vec<Vec<String>>,
    /// Those that the program names.
    characters: Vec<char>,
    longest: usize,
}

impl Hunter {
    pub fn new(generator: Generator, characters: Vec<char>, random: Rng) -> Self {
        let (seen, behaviours, kept) = Default::default();
        Self { generator, random, seen, behaviours, kept, characters, longest: LONG_INPUT }
    }

    /// Every input, if they can be listed. The shortest come last, and the rest in no order.
    pub fn all(&mut self) -> Option<Vec<String>> {
        // If there are none, a draw will say why.
        let mut all = self.generator.all().filter(|all| !all.is_empty())?.to_vec();
        self.random.shuffle(all.get_mut(DRAWS_IN_A_SERIES..).unwrap_or_default());
        all.reverse();
        Some(all)
    }

    /// Lets it mutate the input of a case, whose author may know something.
    pub fn keep(&mut self, example: &Example) {
        self.kept.push(vec![example.input.clone()]);
    }

    /// Takes note of an input, and tells whether the program behaves in a new way on it.
    pub fn learn(&mut self, example: &Example) -> bool {
        self.is_new(&example.input);
        let Some(&index) = self.behaviours.get(&example.behaviour) else {
            let has_room = self.kept.len() < MOST_BEHAVIOURS;
            if has_room {
                self.behaviours.insert(example.behaviour, self.kept.len());
                self.kept.push(vec![example.input.clone()]);
            }
            return has_room;
        };
        match &mut self.kept[index] {
            kept if kept.len() < KEPT_FOR_A_BEHAVIOUR => kept.push(example.input.clone()),
            kept => kept[self.random.usize(1..KEPT_FOR_A_BEHAVIOUR)].clone_from(&example.input),
        }
        false
    }

    fn is_new(&mut self, input: &str) -> bool {
        if self.seen.len() == MOST_REMEMBERED {
            self.seen.clear();
        }
        self.seen.insert(FixedState::default().hash_one(input))
    }

    /// Some inputs that it has not given before, the shortest last. It stops early once `may_go_on` says so.
    pub fn batch(&mut self, may_go_on: &dyn Fn() -> bool) -> Result<Vec<String>, GenerateError> {
        let mut inputs = Vec::new();
        for input in self.generator.draws(self.random.fork()).take(DRAWS_IN_A_SERIES) {
            inputs.push(input?);
            if !may_go_on() {
                break;
            }
        }
        self.longest = inputs.iter().map(|input| 2 * input.len()).fold(self.longest, usize::max);
        inputs.retain(|input| self.is_new(input));
        for _ in (0..MUTATIONS_IN_A_BATCH).take_while(|_| may_go_on()) {
            let Some(mut input) = self.known() else { break };
            for _ in 0..=self.random.u8(..3) / 2 + self.random.u8(..3) / 2 {
                self.mutate(&mut input);
            }
            let input = String::from_iter(input);
            if input.len() <= self.longest && self.is_new(&input) && self.generator.admits(&input) {
                inputs.push(input);
            }
        }
        inputs.sort_by_key(|input| Reverse(input.len()));
        Ok(inputs)
    }

    fn known(&mut self) -> Option<Vec<char>> {
        let kept = self.random.choice(&self.kept)?;
        Some(self.random.choice(kept)?.chars().collect())
    }

    fn mutate(&mut self, input: &mut Vec<char>) {
        let (other, random) = (self.known().unwrap_or_default(), &mut self.random);
        let start = random.usize(..=input.len());
        let (start, end) = match random.u8(..4) {
            0 => (0, input.len()),
            1 => (start, random.usize(start..=input.len())),
            _ => (start, random.usize(start..=input.len().min(start + 2))),
        };
        let character = match random.u8(..8) {
            0 => Some(random.char(' '..='~')),
            1 | 2 => random.choice(&self.characters).copied(),
            3 | 4 => random.choice(&input[..]).copied(),
            _ => random.choice(&other).copied(),
        };
        let old = &input[start..end];
        let new: Vec<char> = match random.u8(..17) {
            0 => Vec::new(),
            1 => character.into_iter().collect(),
            2 => character.into_iter().chain(old.iter().copied()).collect(),
            3 => old.repeat(2),
            4 => old.repeat(random.usize(3..=(self.longest / old.len().max(1)).max(3))),
            5 => old.iter().rev().copied().collect(),
            6 => old.iter().chain(old.iter().rev().skip(random.usize(..2))).copied().collect(),
            7 => other,
            8 => {
                let (before, after) = other.split_at(random.usize(..=other.len()));
                [before, old, after].concat()
            }
            9 => old
                .iter()
                .map(|c| if c.is_ascii_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() })
                .collect(),
            10 => old.iter().map(|&c| character.filter(|_| c.is_alphanumeric()).unwrap_or(c)).collect(),
            // These keep the length, which the regex may fix.
            11 => (0..old.len()).map(|at| old[at.min(old.len() - 1 - at)]).collect(),
            12 => (0..old.len()).map(|at| old[at % old.len().div_ceil(2)]).collect(),
            13 => {
                let mut sorted = old.to_vec();
                sorted.sort_unstable();
                sorted
            }
            _ => return change_number(input, start, random),
        };
        input.splice(start..end, new);
    }
}

/// Puts a neighbour, a multiple or a notable number in place of the number at this place, if there is one.
fn change_number(input: &mut Vec<char>, at: usize, random: &mut Rng) {
    let start = at - input[..at].iter().rev().take_while(|c| c.is_ascii_digit()).count();
    let end = at + input[at..].iter().take_while(|c| c.is_ascii_digit()).count();
    let text = String::from_iter(&*input);
    let numbers: Vec<u64> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let (Ok(old), Some(other)) = (String::from_iter(&input[start..end]).parse::<u64>(), random.choice(numbers)) else {
        return;
    };
    let new = match random.u8(..6) {
        0 => old,
        1 => other.saturating_mul(random.u64(1..5)),
        2 => old.isqrt().pow(2),
        3 => 1 << random.u32(..=old.max(1).ilog2().min(62) + 1),
        4 => 10_u64.pow(random.u32(..=old.max(1).ilog10().min(18) + 1)),
        _ => random.u64(..13),
    };
    input.splice(start..end, new.saturating_add_signed([0, 0, 1, -1][random.usize(..4)]).to_string().chars());
}

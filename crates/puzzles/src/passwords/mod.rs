//! Password policies (Advent of Code 2020, day 2).

mod check;
mod policy;
mod question;

use std::fmt;

pub use check::check;
pub use policy::policies;
pub(super) use question::answer;

use super::Error;

pub const SAMPLE: &str = include_str!("../../../../programs/passwords.in");

/// How many lines pass each rule.
#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub lines: u64,
    pub rule1: u64,
    pub rule2: u64,
}

impl Counts {
    fn add(&mut self, passes_rule1: bool, passes_rule2: bool) {
        self.lines += 1;
        self.rule1 += u64::from(passes_rule1);
        self.rule2 += u64::from(passes_rule2);
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.rule1, self.rule2)
    }
}

pub fn solve(text: &str) -> Result<Counts, Error> {
    let mut counts = Counts::default();
    let all_ascii = text.is_ascii();
    for policy in policies(text) {
        let policy = policy?;
        let (count, at_low, at_high) = if all_ascii {
            let (password, letter) = (policy.password.bytes(), policy.letter as u8);
            find_letter(password, letter, policy.low, policy.high)
        } else {
            find_letter(policy.password.chars(), policy.letter, policy.low, policy.high)
        };
        counts.add((policy.low..=policy.high).contains(&count), at_low != at_high);
    }
    Ok(counts)
}

/// How often the letter occurs, and whether it does at each of two positions counted from 1.
fn find_letter<T: PartialEq>(
    password: impl Iterator<Item = T> + Clone,
    letter: T,
    low: usize,
    high: usize,
) -> (usize, bool, bool) {
    let is_at = |position: usize| password.clone().nth(position - 1).is_some_and(|found| found == letter);
    (password.clone().filter(|found| *found == letter).count(), is_at(low), is_at(high))
}

//! The ways in which a valid list of passwords can differ from Advent of Code's own.

use crate::Puzzle;
use crate::passwords;

/// What sets an input apart from a regular one.
pub fn irregularities(puzzle: Puzzle, input: &str) -> Vec<String> {
    let known: &[Irregularity] = if puzzle == Puzzle::Passwords { &Irregularity::ALL } else { &[] };
    known.iter().filter_map(|irregularity| irregularity.find(input)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Irregularity {
    BlankLine,
    PastTheEnd,
    /// Anything but single spaces and the letters a to z, so CRLF too.
    StrangeCharacter,
}

impl Irregularity {
    const ALL: [Self; 3] = [Self::BlankLine, Self::PastTheEnd, Self::StrangeCharacter];

    /// Says where the text first has this irregularity.
    pub fn find(self, text: &str) -> Option<String> {
        // As a Retina program sees them.
        let mut lines = (1..).zip(text.split('\n'));
        match self {
            Self::BlankLine => {
                let (number, _) = lines.find(|(_, line)| line.trim().is_empty())?;
                let is_final = text.ends_with('\n') && lines.next().is_none();
                let remark = if is_final { ", after the final newline" } else { "" };
                Some(format!("line {number} is a blank line{remark}"))
            }
            Self::PastTheEnd => {
                let policy =
                    passwords::policies(text).flatten().find(|policy| policy.high > policy.password.chars().count())?;
                Some(format!("line {} has a position past the end of its password", policy.line))
            }
            Self::StrangeCharacter => {
                let (number, line) = lines.find(|(_, line)| !line.is_empty() && !is_plain(line))?;
                let found = if line.contains('\r') { "a CR" } else { "extra spaces or characters other than a to z" };
                Some(format!("line {number} has {found}"))
            }
        }
    }
}

fn is_plain(line: &str) -> bool {
    let are_letters = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    let Some((numbers, rest)) = line.split_once(' ') else { return false };
    numbers.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
        && rest.split_once(": ").is_some_and(|(letter, password)| are_letters(letter) && are_letters(password))
}

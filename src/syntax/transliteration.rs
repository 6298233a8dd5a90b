//! The sets of a transliteration.

use pest::Parser;
use pest::iterators::Pair;

use crate::diagnostic::{Problem, Result};
use crate::text::{self, LF, PILCROW, Span, as_char};

use super::Dialect;
use super::pest_text::PestText;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/transliteration.pest"]
struct Grammar;

/// Three characters of source can make a range of 65,536, so sets need a bound of their own.
pub const LONGEST_SET: usize = 1 << 24;

/// ``from`to`regex``, with classes and ranges written out. `None` is a blank.
#[derive(Debug)]
pub struct Sets {
    pub from: Vec<Option<u16>>,
    /// Never empty.
    pub to: Vec<Option<u16>>,
    /// Where the regex starts in the pattern.
    pub regex_start: usize,
}

/// One piece of a set, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetItem {
    Plain(char),
    Escape,
    Blank,
    Class(char),
    Range,
}

#[derive(Default)]
struct Set {
    entries: Vec<Option<u16>>,
    /// The index of the first `o`, and whether it is reversed.
    other: Option<(usize, bool)>,
}

impl Sets {
    pub fn parse(pattern: &[u16], dialect: Dialect) -> Result<Self> {
        let text = PestText::new(pattern);
        let mut sets = [Set::default(), Set::default()];
        let (mut separators, mut regex_start) = (0, pattern.len());
        // The grammar takes any text.
        for pair in Grammar::parse(Rule::sets, &text.string).into_iter().flatten() {
            match (pair.as_rule(), separators) {
                (Rule::set, _) => {
                    pair.into_inner().try_for_each(|token| sets[separators].add(token, &text, dialect))?
                }
                (_, 0) => separators = 1,
                _ => regex_start = text.span(&pair).end(),
            }
        }
        let [mut from, mut to] = sets;
        from.include(&to);
        to.include(&from);
        if to.entries.is_empty() {
            to.entries.push(None);
        }
        Ok(Self { from: from.entries, to: to.entries, regex_start })
    }

    /// Where the regex starts in the pattern, found without writing the sets out.
    pub fn written_len(pattern: &[u16]) -> usize {
        let text = PestText::new(pattern);
        let pairs = Grammar::parse(Rule::sets, &text.string).into_iter().flatten();
        let mut separators = pairs.filter(|pair| pair.as_rule() == Rule::separator);
        separators.nth(1).map_or(pattern.len(), |last| text.span(&last).end())
    }

    /// The pieces of both sets, with their places in the pattern.
    pub fn items(pattern: &[u16], dialect: Dialect) -> [Vec<(SetItem, Span)>; 2] {
        let text = PestText::new(pattern);
        let mut items = [Vec::new(), Vec::new()];
        let pairs = Grammar::parse(Rule::sets, &text.string).into_iter().flatten();
        for (set, items) in pairs.filter(|pair| pair.as_rule() == Rule::set).zip(&mut items) {
            for token in set.into_inner() {
                let span = text.span(&token);
                let last = as_char(pattern[span.end() - 1]);
                let is_plain_letter = dialect == Dialect::V0_8_2 && matches!(last, 'V' | 'v');
                match (token.as_rule(), token.into_inner().last().map(|body| body.as_rule())) {
                    (Rule::blank, _) => items.push((SetItem::Blank, span)),
                    (Rule::escape, _) => items.push((SetItem::Escape, span)),
                    (_, Some(Rule::range)) => items.push((SetItem::Range, span)),
                    (_, Some(Rule::class)) if !is_plain_letter => items.push((SetItem::Class(last), span)),
                    _ => items
                        .extend(span.range().map(|at| (SetItem::Plain(as_char(pattern[at])), Span::new(at, at + 1)))),
                }
            }
        }
        items
    }
}

impl Set {
    fn add(&mut self, token: Pair<'_, Rule>, text: &PestText<'_>, dialect: Dialect) -> Result<()> {
        let written = text.text(&token);
        let start = self.entries.len();
        let mut reversed = false;
        let units = match token.as_rule() {
            Rule::blank => {
                self.entries.push(None);
                return Ok(());
            }
            Rule::escape => vec![unit(written, dialect)],
            Rule::sequence => {
                let mut parts = token.into_inner();
                reversed = parts.next().is_some_and(|reversals| reversals.as_str().len() % 2 == 1);
                let Some(body) = parts.next() else { return Ok(()) };
                let letter = body.as_str();
                let ends: Vec<_> = body.into_inner().map(|end| unit(text.text(&end), dialect)).collect();
                match ends[..] {
                    [first, last] => {
                        reversed ^= first > last;
                        (first.min(last)..=first.max(last)).collect()
                    }
                    _ if matches!(letter, "V" | "v") && dialect == Dialect::V0_8_2 => {
                        reversed = false;
                        written.to_vec()
                    }
                    _ => {
                        if letter == "o" {
                            self.other.get_or_insert((start, reversed));
                        }
                        class(letter)
                    }
                }
            }
            _ => written.to_vec(),
        };
        self.entries.extend(units.into_iter().map(Some));
        if reversed {
            self.entries[start..].reverse();
        }
        if self.entries.len() > LONGEST_SET { Err(Problem::HugeSet(LONGEST_SET).into()) } else { Ok(()) }
    }

    /// Puts the other set in place of the first `o`, unless that has an `o` too.
    fn include(&mut self, other: &Self) {
        if let (Some((index, reversed)), None) = (self.other, other.other) {
            self.entries.splice(index..=index, other.entries.iter().copied());
            if reversed {
                self.entries[index..index + other.entries.len()].reverse();
            }
        }
    }
}

/// A plain or escaped character.
fn unit(written: &[u16], dialect: Dialect) -> u16 {
    let &[_, escaped] = written else { return written[0] };
    match as_char(escaped) {
        'a' => 0x07,
        'b' => 0x08,
        't' => 0x09,
        'n' => LF,
        'v' => 0x0B,
        'f' => 0x0C,
        'r' => 0x0D,
        '\n' if dialect == Dialect::V1_2 => PILCROW,
        _ => escaped,
    }
}

fn class(letter: &str) -> Vec<u16> {
    text::units(match letter {
        "d" => "0123456789",
        "E" => "02468",
        "O" => "13579",
        "H" => "0123456789ABCDEF",
        "h" => "0123456789abcdef",
        "L" => "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "l" => "abcdefghijklmnopqrstuvwxyz",
        "V" => "AEIOU",
        "v" => "aeiou",
        "w" => "_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
        "p" => return (0x20..=0x7E).collect(),
        _ => letter,
    })
}

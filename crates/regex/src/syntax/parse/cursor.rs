//! A position in a pattern, and the small pieces of syntax that every part of the parser reads.

use crate::syntax::{Flags, GroupName};
use crate::text::{Span, as_char, category};

use super::{Result, SyntaxErrorKind};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub pattern: &'a [u16],
    pub at: usize,
    /// The options in force at this point.
    pub flags: Flags,
}

impl<'a> Cursor<'a> {
    pub fn peek_at(&self, distance: usize) -> Option<char> {
        self.pattern.get(self.at + distance).copied().map(as_char)
    }

    pub fn peek(&self) -> Option<char> {
        self.peek_at(0)
    }

    pub fn next_unit(&mut self) -> Option<u16> {
        let unit = *self.pattern.get(self.at)?;
        self.at += 1;
        Some(unit)
    }

    pub fn next_char(&mut self) -> Option<char> {
        self.next_unit().map(as_char)
    }

    pub fn sees(&self, text: &str) -> bool {
        text.chars().enumerate().all(|(distance, wanted)| self.peek_at(distance) == Some(wanted))
    }

    /// Steps over `text`, which is ASCII, if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub fn take_while(&mut self, wanted: impl Fn(u16) -> bool) -> &'a [u16] {
        let rest = &self.pattern[self.at..];
        let taken = &rest[..rest.iter().take_while(|&&unit| wanted(unit)).count()];
        self.at += taken.len();
        taken
    }

    pub fn has(&self, flag: Flags) -> bool {
        self.flags.contains(flag)
    }

    /// An error that underlines everything from `start` to here.
    pub fn fail<T>(&self, start: usize, kind: SyntaxErrorKind) -> Result<T> {
        Err(kind.at(Span::new(start, self.at.max(start))))
    }

    pub fn sees_digit(&self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn number(&mut self) -> Result<u32> {
        let start = self.at;
        let digits = self.take_while(|unit| as_char(unit).is_ascii_digit());
        let value =
            digits.iter().try_fold(0i32, |value, digit| value.checked_mul(10)?.checked_add(i32::from(digit - 48)));
        value.map_or_else(|| self.fail(start, SyntaxErrorKind::NumberTooLarge), |value| Ok(value as u32))
    }

    /// A number or a word, if one comes next.
    pub fn group_name(&mut self) -> Result<Option<GroupName>> {
        if self.sees_digit() {
            return Ok(Some(GroupName::Number(self.number()?)));
        }
        let word = self.take_while(category::is_name);
        Ok((!word.is_empty()).then(|| GroupName::Word(word.to_vec())))
    }

    /// Reads the `i-s` of `(?i-s)` into the flags.
    pub fn inline_flags(&mut self) {
        let mut on = true;
        loop {
            match self.peek().map(|letter| letter.to_ascii_lowercase()) {
                Some(sign @ ('+' | '-')) => on = sign == '+',
                Some(letter @ ('i' | 'm' | 'n' | 's' | 'x')) => {
                    self.flags.set(Flags::from_letter(letter).unwrap_or_default(), on);
                }
                _ => return,
            }
            self.at += 1;
        }
    }

    /// Skips comments, and white space under `x`.
    pub fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let start = self.at;
            match self.peek() {
                Some(' ' | '\t' | '\n' | '\x0C' | '\r') if self.has(Flags::FREE_SPACING) => self.at += 1,
                Some('#') if self.has(Flags::FREE_SPACING) => _ = self.take_while(|unit| as_char(unit) != '\n'),
                Some('(') if self.sees("(?#") => {
                    self.take_while(|unit| as_char(unit) != ')');
                    if !self.eat(")") {
                        return self.fail(start, SyntaxErrorKind::UnclosedComment);
                    }
                }
                _ => return Ok(()),
            }
        }
    }
}

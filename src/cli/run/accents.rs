//! The two ways to write an accented Latin letter, which look alike and do not match each other.

use memchr::memchr_iter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accents {
    /// As one character.
    Composed,
    /// As a letter and a combining mark.
    Decomposed,
}

impl Accents {
    /// The offset of the first accent of this form in some UTF-8.
    pub fn find(self, bytes: &[u8]) -> Option<usize> {
        let lead = if self == Self::Composed { 0xC3 } else { 0xCC };
        memchr_iter(lead, bytes).find(|&at| match bytes.get(at..at + 2).and_then(|pair| str::from_utf8(pair).ok()) {
            None => false,
            Some(letter) if self == Self::Composed => !"ÆÐ×ØÞßæð÷øþ".contains(letter),
            Some(_) => bytes[..at].last().is_none_or(u8::is_ascii_alphabetic),
        })
    }
}

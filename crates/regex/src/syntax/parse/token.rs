//! The pieces of a pattern with their places, for highlighting and for `check`.

use crate::syntax::ast::{Node, Pattern};
use crate::syntax::{Arguments, Flags};
use crate::text::{Span, as_char};

use super::cursor::Cursor;
use super::{Parser, Result, SyntaxError, declare};

/// A character that stands for itself has no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// `(`, `(?<name>`, `)`, `(?i)`
    Group,
    /// `[a-z]`, `\d`, `.`
    Class,
    /// `\n`, `\(`
    Escape,
    /// `^`, `\b`
    Anchor,
    Quantifier,
    Alternation,
    /// `\1`, `\k<name>`
    Backreference,
    /// Also white space under `x`.
    Comment,
    Error,
}

impl Pattern {
    /// The tokens in order. Reading goes on after a mistake, since an editor's patterns are often half typed.
    pub fn tokens(pattern: &[u16], flags: Flags, arguments: &Arguments) -> Vec<(Token, Span)> {
        let scan = |len: usize| declare::scan(Cursor { pattern: &pattern[..len], at: 0, flags }, None);
        // The groups before a mistake are still known. One in a class is found again, as the class left open.
        let before = |error: SyntaxError| scan(error.span.start());
        let Ok(declarations) = scan(pattern.len()).or_else(before).or_else(before).or_else(|_| scan(0)) else {
            return Vec::new();
        };
        let mut parser = Parser::new(Cursor { pattern, at: 0, flags }, declarations, arguments);
        parser.tokens = Some(Vec::new());
        loop {
            let start = parser.cursor.at;
            match parser.item() {
                Ok(true) => {}
                Ok(false) => return parser.tokens.unwrap_or_default(),
                Err(error) => {
                    let noted = parser.tokens.iter().flatten().next_back().map_or(0, |(_, span)| span.end());
                    parser.cursor.at = parser.cursor.at.max(start + 1).min(pattern.len());
                    parser.note(Token::Error, error.span.start().max(noted));
                }
            }
        }
    }
}

impl Parser<'_> {
    /// Notes a token that ends here.
    #[inline]
    pub(super) fn note(&mut self, token: Token, start: usize) {
        if let Some(tokens) = &mut self.tokens
            && start < self.cursor.at
        {
            tokens.push((token, Span::new(start, self.cursor.at)));
        }
    }

    #[inline]
    pub(super) fn note_atom(&mut self, node: &Node, start: usize) {
        if self.tokens.is_none() {
            return;
        }
        let written = &self.cursor.pattern[start..self.cursor.at];
        let token = match (node, as_char(written[0]), written.get(1).copied().map(as_char)) {
            (Node::Assertion(_), ..) => Token::Anchor,
            (Node::Backreference(_), ..) => Token::Backreference,
            (_, '[' | '.', _) | (_, _, Some('d' | 'D' | 'w' | 'W' | 's' | 'S' | 'p' | 'P')) => Token::Class,
            (_, _, Some('k' | '<' | '\'')) if written.len() > 2 => Token::Backreference,
            (_, '\\', _) => Token::Escape,
            _ => return,
        };
        self.note(token, start);
    }

    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<()> {
        let start = self.cursor.at;
        self.cursor.skip_blanks().map(|()| self.note(Token::Comment, start))
    }
}

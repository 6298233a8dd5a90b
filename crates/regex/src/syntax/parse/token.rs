//! The pieces of a pattern with their places, for editors, `check` and `explain`.

use crate::syntax::ast::{Assertion, Node, Pattern, Quantifier, Slot};
use crate::syntax::{Arguments, Class, Flags, Groups};
use crate::text::{Span, as_char};

use super::cursor::Cursor;
use super::{GroupKind, Parser, Result, SyntaxError, SyntaxErrorKind, declare};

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

/// A token with all that the parser made of it.
#[derive(Clone, Debug)]
pub struct Lexeme {
    pub reading: Reading,
    pub span: Span,
    /// Those in force right after it.
    pub flags: Flags,
}

#[derive(Clone, Debug)]
pub enum Reading {
    Open(GroupKind),
    Close,
    /// `(?i)`
    Flags,
    /// The unit that it stands for.
    Escape(u16),
    Class(Class),
    Assertion(Assertion),
    Backreference(Slot),
    /// `\k<name>`, where that names an argument.
    Argument,
    Quantifier(Quantifier),
    Alternation,
    Comment,
    Error(SyntaxErrorKind),
}

impl Reading {
    pub fn token(&self) -> Token {
        match self {
            Self::Open(_) | Self::Close | Self::Flags => Token::Group,
            Self::Escape(_) => Token::Escape,
            Self::Class(_) => Token::Class,
            Self::Assertion(_) => Token::Anchor,
            Self::Backreference(_) | Self::Argument => Token::Backreference,
            Self::Quantifier(_) => Token::Quantifier,
            Self::Alternation => Token::Alternation,
            Self::Comment => Token::Comment,
            Self::Error(_) => Token::Error,
        }
    }
}

impl Pattern {
    /// The tokens in order. Reading goes on after a mistake, since an editor's patterns are often half typed.
    pub fn tokens(pattern: &[u16], flags: Flags, arguments: &Arguments) -> Vec<(Token, Span)> {
        let (lexemes, _) = Self::lexemes(pattern, flags, None, arguments);
        lexemes.iter().map(|lexeme| (lexeme.reading.token(), lexeme.span)).collect()
    }

    /// The same in full, with the groups that the slots belong to. `extra_group` is as for [`Pattern::parse_with`].
    pub fn lexemes(
        pattern: &[u16],
        flags: Flags,
        extra_group: Option<&[u16]>,
        arguments: &Arguments,
    ) -> (Vec<Lexeme>, Groups) {
        let scan = |len: usize| declare::scan(Cursor { pattern: &pattern[..len], at: 0, flags }, extra_group);
        // The groups before a mistake are still known. One in a class is found again, as the class left open.
        let before = |error: SyntaxError| scan(error.span.start());
        let Ok(declarations) = scan(pattern.len()).or_else(before).or_else(before).or_else(|_| scan(0)) else {
            return (Vec::new(), Groups::new(Vec::new(), Vec::new()));
        };
        let mut parser = Parser::new(Cursor { pattern, at: 0, flags }, declarations, arguments);
        parser.lexemes = Some(Vec::new());
        loop {
            let start = parser.cursor.at;
            match parser.item() {
                Ok(true) => {}
                Ok(false) => return (parser.lexemes.unwrap_or_default(), parser.declarations.groups),
                Err(error) => {
                    let noted = parser.lexemes.iter().flatten().next_back().map_or(0, |last| last.span.end());
                    parser.cursor.at = parser.cursor.at.max(start + 1).min(pattern.len());
                    parser.note(Reading::Error(error.kind), error.span.start().max(noted));
                }
            }
        }
    }
}

impl Parser<'_> {
    /// Notes a lexeme that ends here.
    #[inline]
    pub(super) fn note(&mut self, reading: Reading, start: usize) {
        if let Some(lexemes) = &mut self.lexemes
            && start < self.cursor.at
        {
            lexemes.push(Lexeme { reading, span: Span::new(start, self.cursor.at), flags: self.cursor.flags });
        }
    }

    #[inline]
    pub(super) fn note_atom(&mut self, node: &Node, start: usize) {
        if self.lexemes.is_none() {
            return;
        }
        let written = &self.cursor.pattern[start..self.cursor.at];
        let reading = match (node, as_char(written[0]), written.get(1).copied().map(as_char)) {
            (Node::Assertion(assertion), ..) => Reading::Assertion(*assertion),
            (Node::Backreference(reference), ..) => Reading::Backreference(reference.slot),
            (Node::Class(class), '[' | '.', _)
            | (Node::Class(class), _, Some('d' | 'D' | 'w' | 'W' | 's' | 'S' | 'p' | 'P')) => {
                Reading::Class(class.clone())
            }
            (_, _, Some('k' | '<' | '\'')) if written.len() > 2 => Reading::Argument,
            (Node::Unit(unit), '\\', _) => Reading::Escape(*unit),
            // Where case is ignored, a literal is a class with one member.
            (Node::Class(class), '\\', _) => Reading::Escape(class.layers[0].ranges[0].0),
            _ => return,
        };
        self.note(reading, start);
    }

    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<()> {
        let start = self.cursor.at;
        self.cursor.skip_blanks().map(|()| self.note(Reading::Comment, start))
    }
}

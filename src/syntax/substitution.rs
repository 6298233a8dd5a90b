//! The expression tree of a substitution.

use crate::text::case::Case;
use crate::text::{Buffer, LF, PILCROW, Span, View, as_char};

use super::{Part, Reference};

/// An index into [`Substitution::exprs`].
pub type ExprId = usize;

#[derive(Debug, Default)]
pub struct Substitution {
    /// Operands come before what uses them.
    pub exprs: Vec<Expr>,
    /// Where each expression is written. One that is implied has an empty span.
    pub spans: Vec<Span>,
    pub top: Vec<ExprId>,
}

#[derive(Debug)]
pub enum Expr {
    Literal(Buffer),
    /// `$1`, `${name}`. `fallback` is the value if the pattern has no such group.
    Reference {
        reference: Reference,
        fallback: Option<Buffer>,
    },
    /// `${...}` with content that is not known before the run.
    Dynamic(Vec<ExprId>),
    /// `$(...)`
    Concatenation(Vec<ExprId>),
    /// `$.(...)`
    Length(Vec<ExprId>),
    Unary(Unary, ExprId),
    /// `2*3*x`
    Repeat {
        counts: Vec<ExprId>,
        body: ExprId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `$^`
    Reverse,
    /// `$\`
    Escape,
    /// `$l`, `$u`
    First(Case),
    /// `$L`, `$U`
    All(Case),
    /// `$T`
    Title,
    /// `$o`, an extension
    CodePoints,
    /// `$c`, an extension
    Characters,
}

impl Unary {
    /// The operator that this character is after a `$`.
    pub(super) fn from_letter(letter: char) -> Self {
        match letter {
            '^' => Self::Reverse,
            '\\' => Self::Escape,
            'l' => Self::First(Case::Lower),
            'u' => Self::First(Case::Upper),
            'L' => Self::All(Case::Lower),
            'U' => Self::All(Case::Upper),
            'o' => Self::CodePoints,
            'c' => Self::Characters,
            _ => Self::Title,
        }
    }

    #[inline]
    pub fn keeps_length(self) -> bool {
        !matches!(self, Self::Escape | Self::CodePoints | Self::Characters)
    }
}

impl Expr {
    pub(super) fn literal(text: &[u16]) -> Self {
        Self::Literal(View::Wide(text).into())
    }

    /// What this unit stands for after a `$`.
    pub(super) fn escape(unit: u16) -> Self {
        Self::literal(&[match as_char(unit) {
            'n' => LF,
            't' => b'\t'.into(),
            'r' => b'\r'.into(),
            '\n' => PILCROW,
            _ => unit,
        }])
    }

    pub(super) fn reference(reference: Reference) -> Self {
        Self::Reference { reference, fallback: None }
    }
}

impl Substitution {
    /// `$&`
    pub fn identity() -> Self {
        let mut tree = Self::default();
        tree.top = vec![tree.add_implied_match(0)];
        tree
    }

    pub(super) fn add(&mut self, expr: Expr, span: Span) -> ExprId {
        self.exprs.push(expr);
        self.spans.push(span);
        self.exprs.len() - 1
    }

    pub(super) fn add_implied_match(&mut self, at: usize) -> ExprId {
        self.add(Expr::reference(Reference::to(Part::Match)), Span::new(at, at))
    }
}

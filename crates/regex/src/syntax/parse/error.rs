//! What can be wrong with a pattern.

use crate::limits::{MAX_GENERATED, MAX_NESTING};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    /// The place in the pattern.
    pub span: Span,
    pub(super) is_in_class: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxErrorKind {
    #[error("this `(` is never closed")]
    UnclosedGroup,
    #[error("this `)` closes no group")]
    UnopenedGroup,
    #[error("this `[` is never closed")]
    UnclosedClass,
    #[error("this comment is never closed")]
    UnclosedComment,
    #[error("this quantifier has nothing to repeat")]
    NothingToRepeat,
    #[error("a quantifier cannot follow another")]
    NestedQuantifier,
    #[error("the minimum of this quantifier exceeds its maximum")]
    ReversedQuantifier,
    #[error("this number exceeds 2147483647")]
    NumberTooLarge,
    #[error("this range runs backwards")]
    ReversedRange,
    #[error("a range cannot end in a class")]
    ClassEndsRange,
    #[error("a subtraction must come last in its class")]
    SubtractionNotLast,
    #[error("the pattern ends in a backslash")]
    TrailingBackslash,
    #[error("unknown escape")]
    UnknownEscape,
    #[error("this escape is incomplete")]
    IncompleteEscape,
    #[error("unknown Unicode category or block")]
    UnknownProperty,
    #[error("there is no such group")]
    UnknownGroup,
    #[error("this is not a valid group name")]
    BadGroupName,
    #[error("unknown kind of group")]
    UnknownGroupKind,
    #[error("this cannot be the test of a conditional")]
    BadCondition,
    #[error("a conditional has at most two branches")]
    ThirdBranch,
    #[error("options cannot be set directly inside this conditional")]
    OptionsInConditional,
    #[error("the flag `e` cannot be combined with `n`, `r`, `s` or `x`")]
    EcmascriptFlags,
    #[error("groups are nested deeper than the limit of {MAX_NESTING} levels")]
    TooDeep,
    #[error("this group has the name of an argument")]
    CapturesArgument,
    #[error("with its arguments written out, the pattern would exceed the limit of {MAX_GENERATED} characters")]
    TooLong,
}

impl SyntaxErrorKind {
    pub(super) fn at(self, span: Span) -> SyntaxError {
        SyntaxError { kind: self, span, is_in_class: false }
    }

    pub(super) fn hint(self) -> Option<&'static str> {
        Some(match self {
            Self::UnclosedGroup => "add a `)`, or write `\\(` to match a parenthesis",
            Self::UnopenedGroup => "write `\\)` to match a parenthesis",
            Self::UnclosedClass => "add a `]`, or write `\\[` to match a bracket",
            Self::NothingToRepeat => "put a backslash before it to match the character itself",
            Self::NestedQuantifier => "group the first, as in `(?:a+)*`; for a possessive quantifier write `(?>a+)`",
            Self::TrailingBackslash => "write `\\\\` to match a backslash",
            Self::UnknownEscape => "letters, digits and `_` need no backslash",
            Self::IncompleteEscape => "the forms are `\\x41`, `\\u0041`, `\\cA`, `\\p{Lu}` and `\\k<name>`",
            Self::UnknownProperty => "names are case-sensitive, as in `\\p{Lu}` or `\\p{IsGreek}`",
            Self::UnknownGroupKind => "a named group is written `(?<name>...)`",
            Self::OptionsInConditional => "wrap the branch in `(?:...)`",
            Self::CapturesArgument => "give the group or the argument another name",
            _ => return None,
        })
    }
}

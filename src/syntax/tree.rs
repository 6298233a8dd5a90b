//! The tree of stages.

use std::sync::Arc;

use crate::text::Span;

use super::Options;

/// An index into [`Tree::stages`].
pub type StageId = usize;

#[derive(Debug, Default)]
pub struct Tree {
    /// In the order in which they are completed, so each stage comes right after everything inside it.
    pub stages: Vec<Stage>,
    pub top: Vec<StageId>,
    /// `!#n`
    pub history_limit: Option<usize>,
    /// The last atomic stage counts, not by a letter but because no line follows it.
    pub counts_by_default: bool,
}

impl Tree {
    /// The stage inside a compound one.
    #[inline]
    pub fn inner(&self, compound: StageId) -> StageId {
        self.stages[compound].kind.children()[0]
    }
}

#[derive(Debug)]
pub struct Stage {
    pub kind: Kind,
    pub options: Arc<Options>,
    /// What a message underlines: an atomic stage's first line, or a compound's character with its options.
    pub span: Span,
    /// Where the spans in the options count from.
    pub line_start: usize,
    /// Whether the stage has a number in the history.
    pub records: bool,
    /// The output that ends a program without being written in it.
    pub is_implicit: bool,
}

#[derive(Debug)]
pub enum Kind {
    Atomic(Action, Vec<RuleText>),
    /// `(`, `)`. `closer` is the `)` with its options, if both brackets are written.
    Group {
        members: Vec<StageId>,
        closer: Option<Span>,
    },
    Compound(Compound, StageId),
}

impl Kind {
    /// Whether the regex flags that the stage inherits go on to the stages inside. Its own always do.
    pub fn passes_inherited_flags(&self) -> bool {
        !matches!(self, Self::Compound(Compound::PerMatch | Compound::Conditional | Compound::Eval, _))
    }

    pub fn children(&self) -> &[StageId] {
        match self {
            Self::Atomic(..) => &[],
            Self::Group { members, .. } => members,
            Self::Compound(_, inner) => std::slice::from_ref(inner),
        }
    }
}

/// A pattern and its substitution.
#[derive(Clone, Copy, Debug)]
pub struct RuleText {
    pub pattern: Span,
    /// `None` stands for `$&`.
    pub substitution: Option<Span>,
    /// The regex that an empty one stands for.
    pub default_regex: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `R`
    Replace,
    /// `C`
    Count,
    /// `L`
    List,
    /// `I`
    Positions,
    /// `S`
    Split,
    /// `G`
    Grep,
    /// `A`
    AntiGrep,
    /// `O`
    Sort,
    /// `N`
    NumericSort,
    /// `D`
    Deduplicate,
    /// `V`
    Reverse,
    /// `P`
    Pad,
    /// `T`
    Transliterate,
    /// `Y`
    CyclicTransliterate,
    /// `K`
    Constant,
}

impl Action {
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter {
            'R' => Self::Replace,
            'C' => Self::Count,
            'L' => Self::List,
            'I' => Self::Positions,
            'S' => Self::Split,
            'G' => Self::Grep,
            'A' => Self::AntiGrep,
            'O' => Self::Sort,
            'N' => Self::NumericSort,
            'D' => Self::Deduplicate,
            'V' => Self::Reverse,
            'P' => Self::Pad,
            'T' => Self::Transliterate,
            'Y' => Self::CyclicTransliterate,
            'K' => Self::Constant,
            _ => return None,
        })
    }

    pub fn transliterates(self) -> bool {
        matches!(self, Self::Transliterate | Self::CyclicTransliterate)
    }

    /// Whether an empty pattern means each line.
    pub fn defaults_to_lines(self) -> bool {
        matches!(self, Self::Sort | Self::NumericSort | Self::Deduplicate | Self::Reverse)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compound {
    /// `+`
    Loop,
    /// `%`
    PerLine,
    /// `_`
    PerMatch,
    /// `&`
    Conditional,
    /// `*`
    DryRun,
    /// `~`
    Eval,
    Output(Print),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Print {
    /// `>`
    Result,
    /// `<`
    Input,
    /// `;`
    Change,
    /// `\`
    Line,
}

impl Compound {
    pub fn from_character(character: char) -> Option<Self> {
        Some(match character {
            '+' => Self::Loop,
            '%' => Self::PerLine,
            '_' => Self::PerMatch,
            '&' => Self::Conditional,
            '*' => Self::DryRun,
            '~' => Self::Eval,
            '>' => Self::Output(Print::Result),
            '<' => Self::Output(Print::Input),
            ';' => Self::Output(Print::Change),
            '\\' => Self::Output(Print::Line),
            _ => return None,
        })
    }
}

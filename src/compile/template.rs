//! Substitutions, with everything worked out that does not depend on a match.

use crate::analysis::conduct::Effects;
use crate::regex::{Arguments, Detail, GroupName};
use crate::syntax::{Aspect, Expr, ExprId, Lines, Lookback, Part, Reference, Subject, Substitution, Unary};
use crate::text::{Buffer, as_char};

/// A longer argument is not copied into each template that names it.
const LONGEST_INLINED: usize = 256;

/// A top-level part of a substitution. The common kinds have variants of their own.
#[derive(Debug)]
pub enum Piece {
    Literal(Buffer),
    Match,
    /// A group's text, and the expression that gives its value if it has none.
    Group {
        column: usize,
        otherwise: Option<ExprId>,
    },
    General(ExprId),
}

/// Which parts of the history can be read.
#[derive(Clone, Debug, Default)]
pub struct HistoryReads {
    /// How many of the latest records.
    pub recent: usize,
    /// The numbers of the stages, ascending.
    stages: Vec<usize>,
    any_stage: bool,
}

impl HistoryReads {
    pub(super) fn include(&mut self, other: &Self) {
        self.recent = self.recent.max(other.recent);
        self.stages.extend(&other.stages);
        self.any_stage |= other.any_stage;
    }

    pub(super) fn finish(&mut self, limit: Option<usize>) {
        self.recent = self.recent.min(limit.unwrap_or(usize::MAX));
        self.stages.sort_unstable();
        self.stages.dedup();
    }

    #[inline]
    pub fn reads_stage(&self, number: usize) -> bool {
        self.any_stage || self.stages.binary_search(&number).is_ok()
    }

    /// Whether anything is read that a stage records. The input, `$+0`, is not such a record.
    pub fn reads_results(&self) -> bool {
        self.recent > 0 || self.any_stage || self.stages.iter().any(|&number| number > 0)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.recent == 0 && !self.any_stage && self.stages.is_empty()
    }
}

#[derive(Debug, Default)]
pub struct Template {
    pub syntax: Substitution,
    pub pieces: Vec<Piece>,
    /// What the regex has to record for the references that are written out.
    pub columns: Vec<(GroupName, Detail)>,
    /// The column of each expression that has one.
    pub column_of: Vec<Option<usize>>,
    /// What has to be recorded of all groups, for references that choose theirs during the run.
    pub all_groups: Option<Detail>,
    /// It reads groups of other matches, which may be those of other patterns.
    pub reads_other_groups: bool,
    pub effects: Effects,
    pub history: HistoryReads,
    /// The program's, for references that are resolved during the run.
    pub arguments: Arguments,
    pub extensions: bool,
}

impl Template {
    /// Where it can, this puts an argument's value in the place of the reference, so that it costs as much as a literal.
    pub fn new(mut syntax: Substitution, lines: &Lines) -> Self {
        for expr in &mut syntax.exprs {
            if let Expr::Reference { reference, .. } = expr
                && let Reference { length: false, subject: Subject::This, part: Part::Group(name, Aspect::Text) } =
                    reference
                && let Some(value) = lines.arguments.get(name).filter(|value| value.len() <= LONGEST_INLINED)
            {
                *expr = Expr::Literal(value.into());
            }
        }
        let mut template = Self { arguments: lines.arguments.clone(), extensions: lines.extensions, ..Self::default() };
        for expr in &syntax.exprs {
            let column = template.columns.len();
            match expr {
                Expr::Reference { reference, .. } => template.note(reference),
                Expr::Dynamic(content) => template.note_dynamic(content, &syntax),
                Expr::Repeat { counts, .. } if counts.iter().all(|&count| is_ascii(&syntax.exprs[count])) => {}
                Expr::Repeat { .. } | Expr::Unary(Unary::Characters, _) => template.effects |= Effects::MAY_FAIL,
                _ => {}
            }
            template.column_of.push((template.columns.len() > column).then_some(column));
        }
        for &id in &syntax.top {
            let piece = match (&syntax.exprs[id], template.pieces.last_mut()) {
                (Expr::Literal(more), Some(Piece::Literal(text))) => {
                    text.append(more.view());
                    continue;
                }
                (Expr::Literal(text), _) => Piece::Literal(text.clone()),
                (
                    Expr::Reference { reference: Reference { length: false, subject: Subject::This, part }, fallback },
                    _,
                ) => match (part, template.column_of[id]) {
                    (Part::Match, _) => Piece::Match,
                    (Part::Group(name, Aspect::Text), Some(column)) if lines.arguments.get(name).is_none() => {
                        Piece::Group { column, otherwise: fallback.is_some().then_some(id) }
                    }
                    _ => Piece::General(id),
                },
                _ => Piece::General(id),
            };
            template.pieces.push(piece);
        }
        template.effects.set(Effects::READS_HISTORY, !template.history.is_empty());
        Self { syntax, ..template }
    }

    /// Whether the value is the match itself.
    #[inline]
    pub fn is_identity(&self) -> bool {
        matches!(self.pieces[..], [Piece::Match])
    }

    fn note(&mut self, reference: &Reference) {
        let is_own = reference.subject == Subject::This;
        self.effects.extend((!is_own).then_some(Effects::READS_SURROUNDINGS));
        match reference.part {
            Part::Match => {}
            Part::Group(ref name, aspect) => {
                self.columns.push((name.clone(), aspect.detail()));
                let counts_others = matches!(aspect, Aspect::CountBefore | Aspect::CountAfter);
                self.reads_other_groups |= !is_own || counts_others;
                self.effects.extend(counts_others.then_some(Effects::READS_SURROUNDINGS));
                self.effects.extend((aspect == Aspect::RandomCapture).then_some(Effects::DRAWS_RANDOM));
            }
            Part::LastGroup(Aspect::Text) | Part::GroupCount | Part::RandomGroup => {
                self.all_groups.get_or_insert(Detail::Last);
                self.reads_other_groups |= !is_own;
                self.effects.extend((reference.part == Part::RandomGroup).then_some(Effects::DRAWS_RANDOM));
            }
            Part::LastGroup(_) => self.all_groups = Some(Detail::Every),
            Part::Index | Part::IndexFromRight | Part::Context { .. } => self.effects |= Effects::READS_SURROUNDINGS,
            Part::History(Lookback::Recent(back)) => {
                self.history.recent = self.history.recent.max(back.saturating_add(1))
            }
            Part::History(Lookback::Stage(number)) => self.history.stages.push(number),
            Part::ForeignNumber => self.effects |= Effects::MAY_FAIL,
        }
    }

    fn note_dynamic(&mut self, content: &[ExprId], syntax: &Substitution) {
        self.all_groups = Some(Detail::Every);
        self.reads_other_groups = true;
        self.effects |= Effects::READS_SURROUNDINGS | Effects::DRAWS_RANDOM | Effects::MAY_FAIL;
        // Only a reference that starts with `-` or `+`, perhaps after a `.`, is to the history.
        let first = content.iter().map(|&id| &syntax.exprs[id]).find(|expr| !is_number(expr));
        let may_be_history = first.is_some_and(|expr| match expr {
            Expr::Literal(text) => {
                text.view().iter().next().is_none_or(|unit| matches!(as_char(unit), '.' | '-' | '+'))
            }
            _ => true,
        });
        if may_be_history {
            (self.history.recent, self.history.any_stage) = (usize::MAX, true);
        }
    }
}

impl Aspect {
    /// How much of a group has to be recorded to answer this.
    pub fn detail(self) -> Detail {
        match self {
            Self::Text => Detail::Last,
            Self::Count | Self::CountBefore | Self::CountAfter => Detail::Count,
            Self::RandomCapture | Self::Captures => Detail::Every,
        }
    }
}

/// Whether the value is a number that we write, or empty.
fn is_number(expr: &Expr) -> bool {
    match expr {
        Expr::Length(_) => true,
        Expr::Reference { reference, fallback: None } => {
            reference.length
                || matches!(
                    reference.part,
                    Part::Group(_, Aspect::Count | Aspect::CountBefore | Aspect::CountAfter)
                        | Part::GroupCount
                        | Part::Index
                        | Part::IndexFromRight
                )
        }
        _ => false,
    }
}

fn is_ascii(expr: &Expr) -> bool {
    is_number(expr) || matches!(expr, Expr::Literal(text) if text.view().iter().all(|unit| unit < 128))
}

//! What a substitution writes.

use super::MOST_DEPTH;
use super::regex::Numbering;
use crate::regex::{GroupName, Pattern, Slot};
use crate::syntax::{Aspect, Expr, ExprId, Part, Reference, Subject, Substitution, Unary};
use crate::text::as_char;

/// A repetition is written out if that takes up to this many pieces.
const MOST_PIECES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Unit(u16),
    /// A group of this match is named by its index in the [`Numbering`].
    Reference(Reference),
    Dynamic(Vec<Piece>),
    Length(Vec<Piece>),
    Unary(Unary, Vec<Piece>),
    /// The counts, and then what is repeated.
    Repeat(Vec<Vec<Piece>>, Vec<Piece>),
}

/// Each group that it reads, with whether it wants more than the text. `None` if it may read any.
pub fn groups_read(syntax: &Substitution, pattern: &Pattern) -> Option<Vec<(Slot, bool)>> {
    let mut read = Vec::new();
    for expr in &syntax.exprs {
        match expr {
            Expr::Reference { reference: Reference { subject, part, .. }, .. } => match part {
                Part::Group(..) if *subject != Subject::This => return None,
                Part::Group(name, aspect) => {
                    read.extend(pattern.groups.slot(name).map(|slot| (slot, *aspect != Aspect::Text)));
                }
                Part::LastGroup(_) | Part::GroupCount | Part::RandomGroup => return None,
                _ => {}
            },
            Expr::Dynamic(_) => return None,
            _ => {}
        }
    }
    Some(read)
}

pub fn pieces(syntax: &Substitution, pattern: &Pattern, numbering: &mut Numbering) -> Option<Vec<Piece>> {
    Walk { syntax, pattern, numbering }.all(&syntax.top, 0)
}

struct Walk<'a> {
    syntax: &'a Substitution,
    pattern: &'a Pattern,
    numbering: &'a mut Numbering,
}

impl Walk<'_> {
    fn all(&mut self, ids: &[ExprId], depth: usize) -> Option<Vec<Piece>> {
        Some(self.each(ids, depth)?.concat())
    }

    fn each(&mut self, ids: &[ExprId], depth: usize) -> Option<Vec<Vec<Piece>>> {
        let depth = (depth < MOST_DEPTH).then_some(depth + 1)?;
        ids.iter().map(|&id| self.one(id, depth)).collect()
    }

    fn one(&mut self, id: ExprId, depth: usize) -> Option<Vec<Piece>> {
        let piece = match &self.syntax.exprs[id] {
            Expr::Literal(text) => return Some(text.view().iter().map(Piece::Unit).collect()),
            Expr::Reference { reference, fallback } => {
                let (Subject::This, Part::Group(name, aspect)) = (reference.subject, &reference.part) else {
                    return Some(vec![Piece::Reference(reference.clone())]);
                };
                let Some(slot) = self.pattern.groups.slot(name) else {
                    return Some(fallback.iter().flat_map(|text| text.view().iter()).map(Piece::Unit).collect());
                };
                let part = match self.numbering.whole == Some(slot) {
                    true => Part::Match,
                    false => Part::Group(GroupName::Number(self.numbering.index(slot) as u32), *aspect),
                };
                Piece::Reference(Reference { part, ..reference.clone() })
            }
            Expr::Concatenation(items) => return self.all(items, depth),
            Expr::Dynamic(items) => Piece::Dynamic(self.all(items, depth)?),
            Expr::Length(items) => match &self.all(items, depth)?[..] {
                [Piece::Reference(whole)] if *whole == Reference::to(Part::Match) => {
                    Piece::Reference(Reference { length: true, ..whole.clone() })
                }
                pieces => Piece::Length(pieces.into()),
            },
            &Expr::Unary(unary, operand) => Piece::Unary(unary, self.all(&[operand], depth)?),
            Expr::Repeat { counts, body } => {
                let (counts, body) = (self.each(counts, depth)?, self.all(&[*body], depth)?);
                match constant(&counts).filter(|count| count.saturating_mul(body.len()) <= MOST_PIECES) {
                    Some(count @ 1..=MOST_PIECES) if body.iter().all(is_plain) => {
                        return Some(vec![body; count].concat());
                    }
                    _ => Piece::Repeat(counts, body),
                }
            }
        };
        Some(vec![piece])
    }
}

fn constant(counts: &[Vec<Piece>]) -> Option<usize> {
    let [count] = counts else { return None };
    count.iter().try_fold(0_usize, |value, piece| {
        let &Piece::Unit(unit) = piece else { return None };
        value.checked_mul(10)?.checked_add(as_char(unit).to_digit(10)? as usize)
    })
}

/// Whether it gives the same each time that it is written.
fn is_plain(piece: &Piece) -> bool {
    match piece {
        Piece::Reference(reference) => {
            !matches!(reference.part, Part::RandomGroup | Part::Group(_, Aspect::RandomCapture))
        }
        _ => matches!(piece, Piece::Unit(_)),
    }
}

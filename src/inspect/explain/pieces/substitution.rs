//! The pieces of a substitution: each element without operands, and whatever stands between the operands of another.

use crate::inspect::explain::element;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::Written;
use crate::syntax::{Expr, ExprId};
use crate::text::Span;

use super::Piece;

/// They come in no order, and those of implied operands are empty.
pub fn pieces(outline: &Outline<'_>, written: &Written<'_>) -> Vec<Piece> {
    let (syntax, mut pieces) = (&written.syntax, Vec::new());
    let mut pending: Vec<(ExprId, usize)> = syntax.top.iter().map(|&id| (id, 0)).collect();
    while let Some((id, depth)) = pending.pop() {
        let (expr, whole) = (&syntax.exprs[id], syntax.spans[id]);
        let operands = match expr {
            Expr::Literal(_) | Expr::Reference { .. } => Vec::new(),
            Expr::Dynamic(items) | Expr::Concatenation(items) | Expr::Length(items) => items.clone(),
            Expr::Unary(_, operand) => vec![*operand],
            Expr::Repeat { counts, body } => [counts, &[*body][..]].concat(),
        };
        let starts = [whole.start()].into_iter().chain(operands.iter().map(|&it| syntax.spans[it].end()));
        let ends = operands.iter().map(|&it| syntax.spans[it].start()).chain([whole.end()]);
        for (before, (start, end)) in starts.zip(ends).enumerate().filter(|(_, (start, end))| start < end) {
            let meaning = match expr {
                Expr::Repeat { .. } => star(written, &operands, before),
                Expr::Unary(_, operand) if syntax.spans[*operand].is_empty() => {
                    element::value(outline, written, id).replace("the next element", "the match")
                }
                _ if before > 0 => "the end of that content".to_owned(),
                _ => element::value(outline, written, id),
            };
            pieces.push(Piece { span: written.place(Span::new(start, end)), depth, meaning });
        }
        // A count stands before its star, so indenting it would put it under the wrong piece.
        let counts = if let Expr::Repeat { counts, .. } = expr { counts.len() } else { 0 };
        pending.extend(operands.iter().enumerate().map(|(index, &it)| (it, depth + usize::from(index >= counts))));
    }
    pieces
}

/// The star that has this many of the operands before it.
fn star(written: &Written<'_>, operands: &[ExprId], before: usize) -> String {
    let name = |id: ExprId| match &written.syntax.exprs[id] {
        _ if !written.syntax.spans[id].is_empty() => written.code(id),
        Expr::Literal(implied) => words::text(&implied.view().to_vec()),
        _ => "the match".to_owned(),
    };
    match operands[before.saturating_sub(1)..] {
        [count, body] if before == 1 => format!("{}, as often as the first number in {} says", name(body), name(count)),
        [count, body] => format!("{}, as often as that times the first number in {} says", name(body), name(count)),
        [count, _, ..] => format!("takes the first number in {} as a factor", name(count)),
        _ => String::new(),
    }
}

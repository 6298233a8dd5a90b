//! A `*` that repeats the punctuation after it, where it was meant to make a unary number.

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::Written;
use crate::syntax::{Dialect, Expr, ExprId};
use crate::text::{Span, as_char};

/// These part one number from the next, and are hardly ever drawn in rows.
const SEPARATORS: &str = ",;:";
/// These make bars and indentation.
const FILLERS: &str = " #*";

pub fn check(outline: &Outline<'_>, written: &Written<'_>, found: &mut Vec<Finding>) {
    let exprs = &written.syntax.exprs;
    // Inside `$.(...)` it makes no difference which character is repeated.
    let mut rows = vec![&written.syntax.top[..]];
    while let Some(row) = rows.pop() {
        for (index, &item) in row.iter().enumerate() {
            match &exprs[item] {
                Expr::Concatenation(items) => rows.push(items),
                Expr::Unary(_, operand) => rows.push(std::slice::from_ref(operand)),
                Expr::Repeat { counts, body } => {
                    rows.push(std::slice::from_ref(body));
                    if is_slip(written, counts, *body, row.get(index + 1).copied(), outline.lines.dialect) {
                        found.push(finding(written, item, *body, outline.lines.dialect));
                    }
                }
                _ => {}
            }
        }
    }
}

fn is_slip(written: &Written<'_>, counts: &[ExprId], body: ExprId, next: Option<ExprId>, dialect: Dialect) -> bool {
    let exprs = &written.syntax.exprs;
    let Expr::Literal(value) = &exprs[body] else { return false };
    let Some(mark) = value.view().iter().map(as_char).next().filter(|_| value.len() == 1) else { return false };
    if mark.is_alphanumeric() || mark == '_' || !(mark.is_ascii() || "、，；：–—·×÷".contains(mark)) {
        return false;
    }
    let is_tally = |body: ExprId| matches!(written.text_of(body), [] | [0x5F | 0x31]);
    let precedes_a_tally = next.is_some_and(|next| matches!(exprs[next], Expr::Repeat { body, .. } if is_tally(body)));
    // A number from the text is being converted. A length or a constant more often sizes a drawing.
    let converts =
        counts.iter().any(|&count| matches!(&exprs[count], Expr::Reference { reference, .. } if !reference.length));
    precedes_a_tally || SEPARATORS.contains(mark) || (dialect == Dialect::V1_2 && converts && !FILLERS.contains(mark))
}

fn finding(written: &Written<'_>, repeat: ExprId, body: ExprId, dialect: Dialect) -> Finding {
    let mark = words::source(written.text_of(body), 2);
    let (star, unit, intended) = match dialect {
        Dialect::V1_2 => ("*", '_', format!("; if you do mean to repeat it, write `*$({mark})`")),
        Dialect::V0_8_2 => ("$*", '1', String::new()),
    };
    let message = format!("`{star}` repeats the {} that follows it, not `{unit}`", written.code(body));
    let finding = Finding::warning("repeated-punctuation", written.place_of(repeat), message)
        .effect(format!("this gives a row of {}", written.code(body)))
        .help(format!("write `{star}{unit}{mark}`{intended}"));
    let star_end = written.syntax.spans[body].start();
    written.fix(finding, Span::new(star_end - 1, star_end), format!("*{unit}"))
}

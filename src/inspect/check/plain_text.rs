//! Text in a substitution that is not read as its writer meant: escapes of other languages, and a `*` or `$` that
//! was to stand for itself.

use std::cell::LazyCell;

use crate::diagnostic::Setting;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::Written;
use crate::regex::{GroupName, Pattern, Token};
use crate::syntax::{Aspect, Dialect, Expr, ExprId, Kind, Part, Reference, Subject, Substitution, Unary};
use crate::text::{Span, as_char, category};

pub fn check(outline: &Outline<'_>, written: &Written<'_>, found: &mut Vec<Finding>) {
    let has_no_digits = LazyCell::new(|| matches_no_digit(outline, written));
    for (id, expr) in written.syntax.exprs.iter().enumerate() {
        found.extend(match *expr {
            Expr::Repeat { ref counts, .. } if outline.lines.dialect == Dialect::V1_2 => {
                star(written, id, counts, || *has_no_digits)
            }
            Expr::Unary(operator, operand) => word_after_dollar(written, id, operator, operand),
            _ => None,
        });
    }
    if !outline.writes_code {
        found.extend(backslashes(outline, written));
        found.extend(extensions_off(outline, written));
    }
}

/// The `*` of `SELECT * FROM t`, whose count is always 0.
fn star(written: &Written<'_>, repeat: ExprId, counts: &[ExprId], has_no_digits: impl Fn() -> bool) -> Option<Finding> {
    let (exprs, spans) = (&written.syntax.exprs, &written.syntax.spans);
    let is_no_number = |&&count: &&ExprId| match &exprs[count] {
        Expr::Literal(text) => !text.view().iter().any(category::is_digit),
        Expr::Reference { reference: Reference { length: false, subject: Subject::This, part }, .. } => {
            matches!(part, Part::Match | Part::Group(GroupName::Number(_), Aspect::Text)) && has_no_digits()
        }
        _ => false,
    };
    let whole = spans[repeat];
    let is_bold = whole.len() > 4 && written.has_at(whole.start(), "**") && written.has_at(whole.end() - 2, "**");
    let count = *counts.iter().find(is_no_number).or(counts.first().filter(|_| is_bold))?;
    let star = Span::new(spans[count].end(), spans[count].end() + 1);
    let finding = Finding::warning("lost-characters", written.place(star), "this `*` is a repetition, not a star")
        .effect(match is_bold {
            true => format!("{} multiplies the numbers in the match", written.code(repeat)),
            false => format!("its count has no digit, so {} gives nothing", written.code(repeat)),
        })
        .help("write `$*` for a star");
    // Each count is followed by its star.
    let parts = counts.iter().map(|&count| words::as_written(written.text_of(count)) + "$*");
    let last_star = spans[*counts.last()?].end();
    Some(written.fix(finding, Span::new(whole.start(), last_star + 1), parts.collect::<String>()))
}

/// The regex that the substitution goes with, if that is one and is written out.
fn regex_of<'a>(outline: &Outline<'a>, written: &Written<'_>) -> Option<&'a [u16]> {
    let stage = &outline.tree.stages[written.stage];
    let Kind::Atomic(action, rules) = &stage.kind else { return None };
    let pattern = rules[written.rule?].pattern;
    (!stage.options.swap && !action.transliterates() && !pattern.is_empty()).then(|| outline.lines.text(pattern))
}

/// Whether the regex is so plain that no match can hold a digit.
fn matches_no_digit(outline: &Outline<'_>, written: &Written<'_>) -> bool {
    regex_of(outline, written).is_some_and(|regex| {
        let tokens = Pattern::tokens(regex, outline.flags[written.stage], &outline.lines.arguments);
        let is_open = |(token, _): &(Token, Span)| matches!(token, Token::Class | Token::Backreference | Token::Error);
        !tokens.iter().any(is_open) && !regex.iter().copied().any(category::is_digit)
    })
}

/// `$Logger`, which is the operator `$L` on the letter `o`.
fn word_after_dollar(written: &Written<'_>, id: ExprId, operator: Unary, operand: ExprId) -> Option<Finding> {
    let start = written.syntax.spans[id].start();
    let word = written.text[start + 1..].iter().take_while(|&&unit| category::is_name(unit)).count();
    let is_on_letter =
        matches!(written.text_of(operand), &[unit] if as_char(unit).is_alphabetic() || as_char(unit) == '_');
    (is_on_letter && word > 2 && !matches!(operator, Unary::Reverse | Unary::Escape)).then(|| {
        let (whole, sign) = (Span::new(start, start + 1 + word), Span::new(start, start + 2));
        let code = |part: Span| words::code(&written.text[part.range()]);
        let message = format!("{} starts with an operator", code(whole));
        let finding = Finding::warning("lost-characters", written.place(whole), message)
            .effect(format!("{} acts on the letter after it, and is not in the result", code(sign)))
            .help("write `$$` for a dollar sign");
        written.fix(finding, Span::new(start, start + 1), "$$")
    })
}

/// `\n`, `\t` and `\r`.
fn backslashes(outline: &Outline<'_>, written: &Written<'_>) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut next = 0;
    for at in written.plain_text().flat_map(Span::range) {
        if at < next || !written.has_at(at, "\\") {
            continue;
        }
        // The second backslash of two starts nothing.
        next = at + 2;
        let (meaning, element) = match written.text.get(at + 1).copied().map(as_char) {
            Some('n') => ("a line feed", "$n"),
            Some('t') => ("a tab", "$t"),
            Some('r') => ("a carriage return", "$r"),
            _ => continue,
        };
        let span = Span::new(at, at + 2);
        if span.len() == written.text.len() && spells_out(outline, written) {
            continue;
        }
        let message = format!("{} is not {meaning} in a substitution", words::code(&written.text[span.range()]));
        let finding = Finding::warning("backslash-escape", written.place(span), message)
            .effect("it gives a backslash and a letter");
        found.push(match element {
            _ if element == "$n" || outline.lines.extensions => {
                written.fix(finding.help(format!("write `{element}`")), span, element)
            }
            "$t" => written
                .fix(finding.help_with("write a real tab, or `$t` with", Setting::Extensions), span, "\t")
                .fix_title("write a real tab"),
            _ => finding.help_with("write `$r`, and use", Setting::Extensions),
        });
    }
    found
}

/// Whether the stage replaces just the character that its substitution is the escape for, as when writing JSON.
fn spells_out(outline: &Outline<'_>, written: &Written<'_>) -> bool {
    regex_of(outline, written).is_some_and(|regex| match (regex, as_char(written.text[1])) {
        (&[unit], letter) => matches!((as_char(unit), letter), ('\n', 'n') | ('\t', 't') | ('\r', 'r')),
        _ => regex == written.text,
    })
}

/// What would be an extension, if those were on, and is hardly meant as anything else.
fn extensions_off(outline: &Outline<'_>, written: &Written<'_>) -> Vec<Finding> {
    if outline.lines.extensions {
        return Vec::new();
    }
    let extended = Substitution::parse_as(written.text, outline.lines.dialect, true).unwrap_or_default();
    let finding = |(expr, &span): (&Expr, &Span)| {
        let starts_word = |at: usize| written.text.get(at).is_some_and(|&unit| category::is_name(unit));
        let sign = Span::new(span.start(), span.start() + 2);
        let is_escape = span == sign && ["$t", "$r"].iter().any(|escape| written.has_at(span.start(), escape));
        let span = match expr {
            Expr::Reference { reference, .. } if matches!(reference.part, Part::Group(_, it) if it.is_extension()) => {
                span
            }
            Expr::Unary(Unary::CodePoints | Unary::Characters, _) if written.has_at(sign.end(), "$") => sign,
            Expr::Literal(_) if is_escape && !starts_word(span.end()) => span,
            _ => return None,
        };
        let text = &written.text[span.range()];
        let is_group =
            outline.lines.dialect == Dialect::V1_2 && text.iter().any(|&unit| matches!(as_char(unit), ':' | ';'));
        let message = format!("{} is an extension, and those are off", words::code(text));
        let effect = if is_group { "it gives the group's text" } else { "it is plain text" };
        let finding = Finding::warning("extension-off", written.place(span), message).effect(effect);
        Some(finding.help_with("use", Setting::Extensions))
    };
    extended.exprs.iter().zip(&extended.spans).filter_map(finding).collect()
}

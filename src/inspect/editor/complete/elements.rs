//! The elements of a substitution.

use crate::analysis::history::Record;
use crate::inspect::explain::element;
use crate::inspect::outline::Outline;
use crate::inspect::words;
use crate::inspect::written::Written;
use crate::regex::GroupName;
use crate::syntax::{Expr, Lookback, Substitution};
use crate::text::{self, as_char, category};

use super::super::TokenKind;
use super::Completion;

/// What can stand between a `$` and the name of what it reads.
const MODIFIERS: &str = ".<>[]#:;?%+-{";
/// Those of both dialects, with the extensions. A program is offered the ones that it would read as one element.
const ELEMENTS: &str = "$& $.& * $* $n $` $' $= $_ $\" $%` $%' $%= $%_ $%\" $.` $.' $.= $:& $;& $#& $?& $<& $>& $[& $]& \
                        $+ $- $-1 $.( $( $^ $\\ $l $u $L $U $T $o $c $t $r $$ $) $}";
/// What can follow any modifiers.
const VALUES: &str = "& ` ' = _ \" %` %' %= %_";

pub fn at(outline: &Outline<'_>, mut written: Written<'_>, offset: usize) -> Vec<Completion> {
    let (typed, stem) = typed(&written.text[..offset - written.place.start()]);
    let start = offset - typed.encode_utf16().count();
    let mut spellings = Vec::new();
    for name in super::names(outline, written.stage) {
        spellings.extend(of_group(&stem, &name));
        if stem == "$" {
            spellings.extend(["$.", "$#", "${.", "${#"].into_iter().flat_map(|stem| of_group(stem, &name)));
        }
    }
    spellings.extend(ELEMENTS.split(' ').map(str::to_owned));
    spellings.extend(VALUES.split(' ').map(|value| format!("{stem}{value}")));
    if stem.ends_with('+') {
        let has_result = |&number: &usize| {
            matches!(outline.history.record(written.stage, Lookback::Stage(number)), Record::ResultOf(_))
        };
        spellings
            .extend((1..=outline.history.recorded.len()).filter(has_result).map(|number| format!("{stem}{number}")));
    }

    let mut seen = foldhash::HashSet::default();
    spellings.retain(|spelling| spelling.starts_with(&typed) && seen.insert(spelling.clone()));
    let is_closed = typed.contains('{') && outline.lines.cooked.get(offset) == Some(&b'}'.into());
    let complete = |text: String| {
        let units = text::units(&text);
        written.syntax = Substitution::parse(&units, outline.lines).ok()?;
        let &[expr] = &written.syntax.top[..] else { return None };
        let kind = match &written.syntax.exprs[expr] {
            Expr::Literal(value) if value.len() == 1 && units.len() == 2 => TokenKind::Escape,
            Expr::Literal(_) => return None,
            Expr::Reference { .. } => TokenKind::Reference,
            _ => TokenKind::Operator,
        };
        let range = start..offset + usize::from(is_closed && text.ends_with('}'));
        Some(Completion { range, text, meaning: element::value(outline, &written, expr), kind })
    };
    spellings.into_iter().filter_map(complete).collect()
}

/// The element that the text ends in the middle of, if any, and its `$` with the modifiers.
fn typed(before: &[u16]) -> (String, String) {
    let name = before.iter().rev().take_while(|&&unit| category::is_name(unit)).count();
    let rest = &before[..before.len() - name];
    let modifiers = rest.iter().rev().take_while(|&&unit| MODIFIERS.contains(as_char(unit))).count();
    let dollars = rest[..rest.len() - modifiers].iter().rev().take_while(|&&unit| as_char(unit) == '$').count();
    if dollars % 2 == 0 {
        return (String::new(), "$".into());
    }
    let start = rest.len() - modifiers - 1;
    (words::as_written(&before[start..]), words::as_written(&rest[start..]))
}

/// A word needs braces, which the dialects put in different places. A number takes them only if they are open.
fn of_group(stem: &str, name: &GroupName) -> Option<String> {
    match (name, stem.contains('{')) {
        (GroupName::Word(word), true) => Some(format!("{stem}{}}}", words::as_written(word))),
        (GroupName::Word(word), false) => Some(format!("{stem}{{{}}}", words::as_written(word))),
        (GroupName::Number(number), true) => (stem == "${").then(|| format!("{stem}{number}}}")),
        (GroupName::Number(number), false) => (!stem.ends_with(['+', '-'])).then(|| format!("{stem}{number}")),
    }
}

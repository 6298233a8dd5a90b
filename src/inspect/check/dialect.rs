//! Signs that a program was written for the other dialect.

use crate::diagnostic::Setting;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::written::Written;
use crate::syntax::v0_8::configuration::{self as v0_8, Token as Token0_8};
use crate::syntax::v1_2::configuration::Token;
use crate::syntax::{Action, Dialect, Expr, Kind, StageId};
use crate::text::{Span, as_char};

use super::{backtick, configuration, configuration_v0_8};

/// A place, what it means in the dialect in force, and how to write there what it means in the other.
type Sign = (Span, &'static str, &'static str);

/// What only Retina 1.2 reads in a substitution, and what to write for 0.8.2.
const ELEMENTS_OF_1_2: [(&[&str], &str); 4] = [
    (
        &["$.(", "$("],
        "0.8.2 has no brackets in substitutions: build the text, and measure it in a later stage with `$.&`",
    ),
    (&["$^", "$U", "$L", "$T", "$u$", "$l$", "$\\$"], "0.8.2 has no such operator; `T` changes case"),
    (&["$=", "$.=", "$%="], "0.8.2 writes the whole input as `$_`"),
    (&["$:&", "$;&", "$<&", "$>&", "$[&", "$]&", "$.>`", "$>`"], "0.8.2 has no such reference"),
];

/// The references that only Retina 0.8.2 reads, but for `$_`, and what to write for 1.2.
const REFERENCES_OF_0_8: [(&[&str], &str); 3] = [
    (&["$#+"], "1.2 has no reference to the last group; give its number, as in `$#2`"),
    (&["$#{", "$.{"], "in 1.2 the sign goes inside the braces, as in `${#name}` and `${.name}`"),
    (&["$._", "$%_", "$.%_"], "in 1.2, `=` stands for the whole input, as in `$.=` and `$%=`"),
];

pub fn signs(outline: &Outline<'_>, substitutions: &[Written<'_>]) -> Vec<Finding> {
    let (dialect, stages) = (outline.lines.dialect, 0..outline.tree.stages.len());
    let repeats =
        substitutions.iter().flat_map(|written| &written.syntax.exprs).any(|expr| matches!(expr, Expr::Repeat { .. }));
    // What is valid in both dialects is no sign in a program that shows it knows its own.
    let is_native = repeats || outline.has_eval;
    let (other, signs): (_, Vec<Sign>) = match dialect {
        Dialect::V1_2 => {
            let element = |written| {
                let reference = reference_of_0_8(written).filter(|_| !outline.has_eval);
                reference.or_else(|| element_of_0_8(outline, written).filter(|_| !is_native))
            };
            let elements = substitutions.iter().filter_map(element);
            (Dialect::V0_8_2, stages.filter_map(|id| option_of_0_8(outline, id, is_native)).chain(elements).collect())
        }
        Dialect::V0_8_2 => {
            let elements = substitutions.iter().filter_map(|written| element_of_1_2(outline, written, is_native));
            (Dialect::V1_2, stages.filter_map(|id| option_of_1_2(outline, id)).chain(elements).collect())
        }
    };
    let finding = |(span, effect, fix): Sign| {
        Finding::warning("other-dialect", span, format!("{} looks like Retina {other}", outline.code(span)))
            .effect(format!("in Retina {dialect} {effect}"))
            .help_with(&format!("if the program is for {other}, use"), Setting::Dialect(other))
            .help(fix)
    };
    signs.into_iter().map(finding).collect()
}

fn option_of_0_8(outline: &Outline<'_>, id: StageId, is_native: bool) -> Option<Sign> {
    let stage = &outline.tree.stages[id];
    let Kind::Atomic(action, _) = stage.kind else { return None };
    let line = outline.lines.text(stage.span);
    let text = &line[..line.iter().position(|&unit| as_char(unit) == '`')?];
    let tokens = v0_8::tokens(text, stage.span.start()).ok()?;
    if !tokens.iter().all(|&(token, _)| configuration_v0_8::is_known(token)) {
        return None;
    }
    let options = String::from_utf16_lossy(text);
    let follows = |first: char, second: char| options.split_once(first).is_some_and(|(_, rest)| rest.contains(second));
    // Retina 1.2 has flags that start with `!`, and pattern counts.
    let has_bang = options.split('!').skip(1).any(|rest| !rest.starts_with(['_', '-', '#']));
    let has_hash = options.split('#').skip(1).any(|rest| !rest.starts_with(|c: char| c == '-' || c.is_ascii_digit()));
    let picks_one =
        |pair: &[(Token0_8, Span)]| matches!(pair, [(Token0_8::Limit(_), _), (Token0_8::Comparison('='), _)]);
    let (effect, fix) = if has_bang {
        ("`!` does not list the matches", "in 1.2, `L` lists matches, and `Lv` overlapping ones")
    } else if options.contains('M') {
        ("`M` is an unknown flag, and is ignored", "in 1.2, `C` counts matches, and `Cv` overlapping ones")
    } else if has_hash && options.contains('O') && !options.contains("!#") {
        ("`#` is ignored here, so this sorts as text", "in 1.2, `N` sorts by number")
    } else if follows('S', '_') && action != Action::Split {
        ("`_` starts a per-match stage, which ignores the `S`", "in 1.2, `S!_` drops empty pieces")
    } else if options.ends_with("S-") {
        ("`-` is an unknown flag, and is ignored", "in 1.2, `S!-` leaves groups out")
    } else if !is_native && tokens.windows(2).any(picks_one) {
        let fix = "in 1.2 limits count from 0, so `1=` is `0`; to swap, put `=` first";
        ("`=` swaps the matches with the text between them", fix)
    } else {
        return None;
    };
    Some((Span::new(0, text.len()).shifted(stage.span.start()), effect, fix))
}

fn reference_of_0_8(written: &Written<'_>) -> Option<Sign> {
    written.plain_dollars().find_map(|at| {
        REFERENCES_OF_0_8.iter().find_map(|&(spellings, fix)| {
            let spelling = spellings.iter().find(|spelling| written.has_at(at, spelling))?;
            Some((written.place(Span::new(at, at + spelling.len())), "it is plain text", fix))
        })
    })
}

fn element_of_0_8(outline: &Outline<'_>, written: &Written<'_>) -> Option<Sign> {
    let (top, exprs) = (&written.syntax.top, &written.syntax.exprs);
    let is = |index: usize, spelling: &str| {
        top.get(index)
            .is_some_and(|&expr| written.text_of(expr).iter().copied().take(spelling.len()).eq(spelling.encode_utf16()))
    };
    let is_reference = |index: usize| top.get(index).is_some_and(|&expr| matches!(exprs[expr], Expr::Reference { .. }));
    let stars = || (0..top.len()).filter(|&index| is(index, "$*"));
    let is_numeric = matches_numbers(outline, written.stage);
    let has_count = |&index: &usize| match index.checked_sub(1).map(|before| &exprs[top[before]]) {
        None => is_numeric,
        Some(Expr::Reference { reference, .. }) => is_numeric || reference.length || is(index - 1, "$#"),
        Some(Expr::Literal(text)) => text.view().iter().next_back().is_some_and(|last| as_char(last).is_ascii_digit()),
        Some(_) => false,
    };
    // Before a reference it would repeat a dollar sign, so there it is a real star.
    if let Some(star) = stars().find(has_count).filter(|_| !stars().any(|index| is_reference(index + 1))) {
        let fix = "in 1.2, `*` repeats, and `*1` gives a row of ones";
        return Some((written.place_of(top[star]), "it is a plain star", fix));
    }
    let whole =
        (0..top.len()).find(|&index| written.text_of(top[index]).len() == 1 && is(index, "$") && is(index + 1, "_"))?;
    let start = written.syntax.spans[top[whole]].start();
    Some((written.place(Span::new(start, start + 2)), "it is plain text", "in 1.2, `$=` is the whole input"))
}

fn option_of_1_2(outline: &Outline<'_>, id: StageId) -> Option<Sign> {
    let tokens_v0_8 = outline.tokens_v0_8(id)?;
    let first_limit = tokens_v0_8.iter().position(|(token, _)| matches!(token, Token0_8::Limit(_)));
    let is_foreign = |(index, &(token, _)): (usize, &(Token0_8, Span))| match token {
        Token0_8::Comparison(_) => first_limit.is_none_or(|first| index < first),
        _ => !configuration_v0_8::is_known(token),
    };
    let (_, &(foreign, _)) = tokens_v0_8.iter().enumerate().find(|&entry| is_foreign(entry))?;
    let tokens = outline.tokens_v1_2(id)?;
    let letters = tokens.iter().filter(|(token, _)| matches!(token, Token::Flag('a'..='z'))).count();
    let starts_a_regex = letters > 3 || backtick::has_regex_idiom(&configuration::unquoted(outline, &tokens));
    if starts_a_regex || !tokens.iter().all(|(token, _)| configuration::is_known(token)) {
        return None;
    }
    let fix = match foreign {
        Token0_8::Flag('C') => "in 0.8.2, `M` counts matches",
        Token0_8::Flag('L') => "in 0.8.2, `M!` lists matches",
        Token0_8::Flag('N') => "in 0.8.2, `O#` sorts by number",
        Token0_8::Flag('K') => "in 0.8.2, replace `(?s)\\A.*` by the text",
        Token0_8::Flag('v') => "in 0.8.2, `M&` finds overlapping matches",
        Token0_8::Flag(',') => "in 0.8.2 a limit is one number, counted from 1, and means \"up to\"",
        Token0_8::Comparison('>') => "in 0.8.2, `:` prints",
        _ => "0.8.2 has no such option",
    };
    let effect = match foreign {
        Token0_8::Flag(_) => "an unknown flag here is ignored",
        _ => "this compares with a limit",
    };
    let configuration = outline.configuration(id)?;
    Some((Span { end: configuration.end - 1, ..configuration }, effect, fix))
}

fn element_of_1_2(outline: &Outline<'_>, written: &Written<'_>, is_native: bool) -> Option<Sign> {
    let sign = |at: usize, len: usize, fix| Some((written.place(Span::new(at, at + len)), "it is plain text", fix));
    let may_count = !is_native && matches_numbers(outline, written.stage);
    let mut follows_count = may_count;
    for &expr in &written.syntax.top {
        let span = written.syntax.spans[expr];
        let starts = |spelling| written.has_at(span.start(), spelling);
        let is_plain = matches!(&written.syntax.exprs[expr], Expr::Literal(value) if value.len() == span.len());
        let mut elements =
            ELEMENTS_OF_1_2.iter().flat_map(|&(spellings, fix)| spellings.iter().map(move |spelling| (spelling, fix)));
        if is_plain && let Some((spelling, fix)) = elements.find(|&(&spelling, _)| starts(spelling)) {
            return sign(span.start(), spelling.trim_end_matches('$').len(), fix);
        }
        if is_plain && follows_count && starts("*") && !starts("*$") && !starts("**") {
            return sign(span.start(), 1, "in 0.8.2, `$*` repeats, and `$*_` gives a row of underscores");
        }
        follows_count = matches!(&written.syntax.exprs[expr], Expr::Reference { reference, .. } if may_count || (reference.length && !is_native));
    }
    None
}

/// Whether the stage's first pattern is of the kind that finds numbers.
fn matches_numbers(outline: &Outline<'_>, id: StageId) -> bool {
    let Kind::Atomic(_, rules) = &outline.tree.stages[id].kind else { return false };
    let pattern = outline.lines.text(rules[0].pattern);
    let pattern = String::from_utf16_lossy(&pattern[..pattern.len().min(200)]);
    pattern == "." || [r"\d", "-9", ".+", ".*", "(.)", r"\w+", r"\S+"].iter().any(|sign| pattern.contains(sign))
}

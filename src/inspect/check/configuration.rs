//! Options of Retina 1.2 that are unknown, or have no effect where they stand.

use foldhash::{HashMap, HashSet};

use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::regex::Flags;
use crate::syntax::v1_2::configuration::Token;
use crate::syntax::{Action, Compound, Dialect, Kind, Limit, StageId};
use crate::text::{Span, as_char};

use super::{backtick, complaints, unused_options};

/// The flags other than the type letters and the regex flags. A space keeps limits apart.
const FLAGS: &str = "alvwqpy$=:^?@. ";

pub fn is_known(token: &Token) -> bool {
    match *token {
        Token::Flag(flag) => {
            FLAGS.contains(flag) || Action::from_letter(flag).is_some() || Flags::from_letter(flag).is_some()
        }
        Token::Bang(flag) => ".,_-|".contains(flag),
        _ => true,
    }
}

pub fn check(outline: &Outline<'_>) -> Vec<Finding> {
    let stages = &outline.tree.stages;
    let owners = outline.owners();
    let prints = stages.iter().any(|stage| matches!(stage.kind, Kind::Compound(Compound::Output(_), _)));
    (0..stages.len()).filter_map(|id| check_line(outline, id, &owners, prints)).flatten().collect()
}

/// `None` for a stage without a configuration, or with one that is an error.
fn check_line(
    outline: &Outline<'_>,
    id: StageId,
    owners: &HashMap<u32, StageId>,
    prints: bool,
) -> Option<Vec<Finding>> {
    let (configuration, tokens) = (outline.configuration(id)?, outline.tokens_v1_2(id)?);
    let mut found = Vec::new();
    for segment in tokens.split_inclusive(|(token, _)| matches!(token, Token::Bracket(_) | Token::Compound(_))) {
        let ((last, place), options) = segment.split_last()?;
        let owner = if matches!(last, Token::End) { id } else { *owners.get(&place.end)? };
        check_options(outline, owner, options, configuration.end() - 1, &mut found);
    }
    if let Some((_, dot)) = tokens.iter().find(|(token, _)| !prints && matches!(token, Token::Flag('.'))) {
        found.push(no_output(outline, *dot));
    }
    Some(backtick::reconsider(outline, id, &unquoted(outline, &tokens), found))
}

pub fn no_output(outline: &Outline<'_>, silencer: Span) -> Finding {
    let message = format!("{} turns off the output of the result, and no stage prints", outline.code(silencer));
    let printer = if outline.lines.dialect == Dialect::V1_2 { '>' } else { ':' };
    Finding::warning("no-output", silencer, message)
        .effect("the program prints nothing")
        .help(format!("remove it, or print with `{printer}` or `\\`"))
        .fix(silencer, complaints::gap(outline, silencer))
}

/// The text of the tokens other than strings and regex options.
pub fn unquoted(outline: &Outline<'_>, tokens: &[(Token, Span)]) -> String {
    let kept = tokens.iter().filter(|(token, _)| !matches!(token, Token::String(_) | Token::Regex(..)));
    kept.flat_map(|&(_, span)| outline.lines.text(span)).map(|&unit| as_char(unit)).collect()
}

fn check_options(
    outline: &Outline<'_>,
    owner: StageId,
    options: &[(Token, Span)],
    backtick: usize,
    found: &mut Vec<Finding>,
) {
    let stage = &outline.tree.stages[owner];
    let mut winners: HashMap<char, Span> =
        options.iter().filter_map(|(token, span)| Some((slot(token)?, *span))).collect();
    // Where both brackets of a group have a condition, the tree knows whose counts.
    winners.extend(stage.options.string.as_ref().map(|string| ('"', string.span.shifted(stage.line_start))));
    let regex_start = stage.options.regex.as_ref().map(|(body, _)| body.span.start() + stage.line_start - 1);

    let mut judged_flags = HashSet::default();
    let mut limits_before = 0;
    for (index, (token, span)) in options.iter().enumerate() {
        let winner = slot(token).and_then(|slot| winners.get(&slot)).filter(|&winner| winner != span);
        let ignored = |help| ignored(outline, owner, (token, *span), backtick, help);
        if !is_known(token) {
            found.push(unknown(outline, token, *span));
        } else if let Some(&winner) = winner {
            found.push(complaints::overridden(outline, *span, winner));
        } else if matches!(token, Token::Regex(..)) && regex_start != Some(span.start()) {
            found.push(ignored("the regex option of the opening bracket is used instead".to_owned()));
        } else if !matches!(token, Token::Flag(flag) if !judged_flags.insert(*flag)) {
            let objection = unused_options::objection(outline, owner, token, limits_before);
            let is_used = objection.is_none();
            found.extend(match token {
                Token::Limit(limit) => split_limit(outline, &options[..=index])
                    .or_else(|| objection.map(ignored))
                    .or_else(|| empty_limit(outline, *limit, *span)),
                Token::Regex(_, letters) if is_used => swallowed_letters(letters, *span),
                _ => objection.map(ignored),
            });
        }
        limits_before += usize::from(matches!(token, Token::Limit(_)));
    }
    let flags = options
        .iter()
        .filter_map(|(token, span)| if let Token::Flag(flag) = token { Some((*flag, *span)) } else { None });
    found.extend(complaints::cancelled(outline, flags));
}

/// `backtick` is the place of the one that ends the configuration.
fn ignored(outline: &Outline<'_>, owner: StageId, option: (&Token, Span), backtick: usize, help: String) -> Finding {
    /// Each fix holds a copy of the rest of the configuration.
    const FARTHEST_MOVE: usize = 100;
    let (token, span) = option;
    let is_misplaced = help == unused_options::MISPLACED;
    let finding = complaints::ignored(outline, owner, span, help);
    let written = |span: Span| String::from_utf16_lossy(&outline.lines.written[span.range()]);
    match token {
        // Moved, it would take lines that the program may not have.
        Token::PatternCount(_) => finding,
        _ if is_misplaced && backtick - span.end() <= FARTHEST_MOVE => {
            let rest = written(Span::new(span.end(), backtick));
            let gap = if rest.ends_with(|last: char| last.is_numeric() || last == ',') { " " } else { "" };
            let moved = format!("{}{rest}{gap}{}", complaints::gap(outline, span), written(span));
            finding.fix(Span::new(span.start(), backtick), moved).fix_title("move it next to the backtick")
        }
        // These decide which lines the stage takes, or were most likely meant for another stage.
        Token::Flag('$' | '=') | Token::Regex(..) | Token::String(_) => finding,
        _ if matches!(outline.tree.stages[owner].kind, Kind::Atomic(..)) => {
            finding.fix(span, complaints::gap(outline, span)).safe_if(true)
        }
        _ => finding,
    }
}

/// Of the options that share a slot, the last one counts.
fn slot(token: &Token) -> Option<char> {
    Some(match *token {
        Token::Flag('a' | 'l') => 'a',
        Token::Flag('v' | 'w') => 'v',
        Token::Flag('q' | 'p') => 'q',
        Token::Flag(letter) if Action::from_letter(letter).is_some() => 'R',
        Token::ListPart(part, _) => part,
        Token::PatternCount(_) => '#',
        Token::String(_) => '"',
        Token::Regex(..) => '/',
        _ => return None,
    })
}

fn unknown(outline: &Outline<'_>, token: &Token, span: Span) -> Finding {
    let help = match token {
        Token::Flag('"') => "this string is never closed; add a `\"`",
        Token::Flag('/') => "this regex option is never closed; add a `/`",
        Token::Flag('#') => "a pattern count is written `#2` or `#-2`",
        Token::Flag('g') => "remove it: a stage takes all its matches unless it has a limit",
        Token::Bang(_) => "the flags that start with `!` are `!_ !- !| !, !.` and `!#`",
        _ => {
            "remove it; the types are `R C L S G A T Y O N D I V P K`, and the other letters `c e i m n r s x a l v w q p y`"
        }
    };
    let finding = complaints::unknown(outline, span, help);
    if help.starts_with("remove") { finding.fix(span, complaints::gap(outline, span)).safe_if(true) } else { finding }
}

/// A regex option takes all the small letters that follow it, whether or not it knows them.
fn swallowed_letters(letters: &str, option: Span) -> Option<Finding> {
    let (index, letter) = letters.char_indices().find(|&(_, letter)| Flags::from_letter(letter).is_none())?;
    let at = option.end() - letters.len() + index;
    let message = format!("unknown flag `{letter}` on a regex option");
    let finding = Finding::warning("unknown-flag", Span::new(at, at + 1), message).effect("it is ignored");
    Some(finding.help("a regex option takes `c e i m n r s x`; put a space before a flag of the stage"))
}

/// `0,2`, which ends these options.
fn split_limit(outline: &Outline<'_>, options: &[(Token, Span)]) -> Option<Finding> {
    let [.., (Token::Limit(_), zero), (_, rest)] = *options else { return None };
    let is_split =
        matches!(outline.lines.text(zero), [0x30] | [0x5E, 0x30]) && as_char(outline.lines.text(rest)[0]) == ',';
    let whole = Span { end: rest.end, ..zero };
    is_split.then(|| {
        Finding::warning("odd-limit", whole, format!("{} is two limits, not a range", outline.code(whole)))
            .effect(format!("it is read as {} and then {}", outline.code(zero), outline.code(rest)))
            .help(format!("for a range from 0, write {}; for two limits, put a space between them", outline.code(rest)))
            .fix(Span { start: zero.end - 1, ..zero }, "")
    })
}

fn empty_limit(outline: &Outline<'_>, limit: Limit, span: Span) -> Option<Finding> {
    (!limit.negated && limit.first > limit.last && (limit.first < 0) == (limit.last < 0)).then(|| {
        Finding::warning("odd-limit", span, format!("the limit {} picks nothing", outline.code(span)))
            .effect("its start lies after its end")
            .help("write the lower bound first; a step goes in the middle, as in `1,2,9`")
    })
}

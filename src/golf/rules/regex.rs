//! Rules about regexes.

use std::ops::Range;

use crate::golf::edit::Edit;
use crate::golf::groups::{self, Heir};
use crate::golf::layout::{Area, Layout, Part};
use crate::golf::meaning::Members;
use crate::golf::spelling::literal;
use crate::inspect::TokenKind;
use crate::regex::Node;
use crate::regex::{Flags, Pattern};
use crate::regex::{UnitRange, complement};
use crate::text::{self, as_char};

/// A class of more ranges is not written anew.
const MOST_RANGES: usize = 40;
/// More copies than this are always longer than their count.
const MOST_COPIES: usize = 5;

fn each_group(layout: &Layout) -> impl Iterator<Item = (&Part, (usize, usize))> {
    layout.parts_in(Area::Regex).flat_map(|part| layout.groups(part).into_iter().map(move |group| (part, group)))
}

pub fn numbered_group(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, (open, _)) in each_group(layout) {
        let opener = layout.token(part, open);
        if opener == "(?:" || opener.len() > 3 && opener.ends_with(['>', '\'']) && !opener.contains('-') {
            edits.push(groups::number(layout, part, open));
        }
    }
}

pub fn whole_match(layout: &Layout, edits: &mut Vec<Edit>) {
    let substitutes = |part: &Part| layout.part(part.stage, Area::Substitution).is_some();
    for (part, group) in each_group(layout).filter(|(part, _)| substitutes(part)) {
        let edit = groups::unwrap(layout, part, group, Heir::WholeMatch);
        // If nothing reads the group, the next rule has the better reason.
        if edit.growth(&layout.code) != groups::unwrap(layout, part, group, Heir::Nothing).growth(&layout.code) {
            edits.push(edit);
        }
    }
}

pub fn idle_group(layout: &Layout, edits: &mut Vec<Edit>) {
    edits.extend(each_group(layout).map(|(part, group)| groups::unwrap(layout, part, group, Heir::Nothing)));
}

pub fn flag(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Regex) {
        let with = |flags: &str, edit: Edit| layout.add_option(part.stage, flags).and(edit);
        let token = |at: usize| Edit::delete(part.span(at..at + 1));
        let letters = |at: usize| {
            let letters = layout.token(part, at).strip_prefix("(?")?.strip_suffix([')', ':'])?;
            (!letters.is_empty() && letters.chars().all(|letter| Flags::from_letter(letter).is_some()))
                .then_some(letters)
        };
        edits.extend((0..part.tokens.len()).filter_map(|at| Some(with(letters(at)?, token(at)))));
        let scoped = layout.groups(part).into_iter();
        edits.extend(scoped.filter_map(|(open, close)| Some(with(letters(open)?, token(open).and(token(close))))));
        let written = layout.text(&part.range);
        for anything in [r"[\s\S]", r"[\S\s]", r"[\d\D]", r"[\w\W]", "(.|¶)", r"(.|\n)"] {
            edits.extend(
                written
                    .contains(anything)
                    .then(|| with("s", Edit::replace(part.range.clone(), written.replace(anything, ".")))),
            );
        }
        if let Some(last @ 1..) = part.tokens.len().checked_sub(1)
            && [0, last].iter().all(|&at| part.tokens[at].is(TokenKind::Anchor))
        {
            let configuration = layout.configuration(part.stage);
            let options =
                [format!("{configuration}a"), format!("{configuration}l"), configuration.replacen('m', "l", 1)];
            edits.extend(options.map(|options| layout.configure(part.stage, &options).and(token(0)).and(token(last))));
        }
    }
}

pub fn repetition(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, start, token) in layout.tokens_in(Area::Regex) {
        let text = layout.text(&token.range);
        if let Some(((min, max), lazy)) = bounds(text).filter(|_| token.is(TokenKind::Quantifier)) {
            edits.push(Edit::replace(token.range.clone(), quantifier(min, max, lazy)));
        } else if matches!(token.kind, None | Some(TokenKind::Class | TokenKind::Escape | TokenKind::Reference)) {
            let (mut end, mut min, mut max, mut lazy) = (start, 0_usize, Some(0_usize), "");
            while layout.token(part, end) == text {
                let own =
                    bounds(layout.token(part, end + 1)).filter(|_| part.tokens[end + 1].is(TokenKind::Quantifier));
                let ((least, most), mark) = own.unwrap_or(((1, Some(1)), lazy));
                (min, max, lazy) = (min.saturating_add(least), max.zip(most).map(|(a, b)| a.saturating_add(b)), mark);
                end += 1 + usize::from(own.is_some());
            }
            if end > start + 1 {
                edits.extend(spellings(text, min, max, lazy).map(|new| Edit::replace(part.span(start..end), new)));
            }
        }
    }
    for (part, (open, close)) in each_group(layout) {
        if let Some(((count @ ..=MOST_COPIES, max), _)) = bounds(layout.token(part, close + 1))
            && max == Some(count)
        {
            let copies = layout.text(&part.span(open + 1..close)).repeat(count);
            edits.push(groups::replace(layout, part, (open, close), &copies));
        }
    }
}

/// The least and the most of a quantifier, and its `?` if it is lazy.
fn bounds(quantifier: &str) -> Option<((usize, Option<usize>), &'static str)> {
    let greedy = quantifier.strip_suffix('?').filter(|greedy| !greedy.is_empty());
    let bounds = match greedy.unwrap_or(quantifier) {
        "*" => (0, None),
        "+" => (1, None),
        "?" => (0, Some(1)),
        braces => {
            let inside = braces.strip_prefix('{')?.strip_suffix('}')?;
            let (min, max) = inside.split_once(',').unwrap_or((inside, inside));
            (min.parse().ok()?, max.parse().ok())
        }
    };
    Some((bounds, if greedy.is_some() { "?" } else { "" }))
}

fn quantifier(min: usize, max: Option<usize>, lazy: &str) -> String {
    match (min, max) {
        (0, None) => format!("*{lazy}"),
        (1, None) => format!("+{lazy}"),
        (0, Some(1)) => format!("?{lazy}"),
        (1, Some(1)) => String::new(),
        (_, None) => format!("{{{min},}}{lazy}"),
        (_, Some(max)) if min == max => format!("{{{min}}}"),
        (_, Some(max)) => format!("{{{min},{max}}}{lazy}"),
    }
}

fn spellings(atom: &str, min: usize, max: Option<usize>, lazy: &str) -> impl Iterator<Item = String> + use<> {
    let written_out = match max {
        _ if min > MOST_COPIES => None,
        Some(max) => {
            (max <= MOST_COPIES).then(|| atom.repeat(min) + &format!("{atom}?{lazy}").repeat(max.saturating_sub(min)))
        }
        None => Some(atom.repeat(min.max(1)) + &quantifier(min.min(1), None, lazy)),
    };
    written_out.into_iter().chain([format!("{atom}{}", quantifier(min, max, lazy))])
}

pub fn class(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Regex) {
        let alternations = layout.bodies(part).map(|body| (layout.branches(part, body.clone()), body));
        let choices =
            alternations.filter(|(branches, _)| branches.len() > 1 && branches.iter().all(|branch| branch.len() == 1));
        let is_long = |&at: &usize| part.tokens[at].is(TokenKind::Class) && part.tokens[at].range.len() > 2;
        let classes = (0..part.tokens.len()).filter(is_long).map(|at| at..at + 1);
        for tokens in choices.map(|(_, body)| body).chain(classes) {
            let span = part.span(tokens.clone());
            let fresh = members(layout, part, tokens).into_iter().flat_map(|ranges| class_spellings(&ranges, layout));
            let shorthands = [".", r"\d", r"\D", r"\w", r"\W", r"\s", r"\S"].map(String::from);
            edits.extend(fresh.chain(shorthands).map(|new| Edit::replace(span.clone(), new)));
        }
    }
}

/// What the characters and classes among these tokens hold, as they are written: case is not ignored.
fn members(layout: &Layout, part: &Part, tokens: Range<usize>) -> Option<Vec<UnitRange>> {
    let written = text::units(&layout.text(&part.span(tokens)).replace('¶', "\n"));
    let mut ranges = Vec::new();
    for node in &Pattern::parse(&written, Flags::empty(), None).ok()?.nodes {
        match node {
            &Node::Unit(unit) => ranges.push((unit, unit)),
            Node::Class(class) if class.layers.iter().any(|layer| layer.categories != 0) => return None,
            Node::Class(class) => ranges.extend(Members::default().of(class).iter()),
            _ => {}
        }
    }
    Some(Members::joined(ranges).to_vec()).filter(|ranges| ranges.len() <= MOST_RANGES)
}

fn class_spellings(ranges: &[UnitRange], layout: &Layout) -> Vec<String> {
    let member = |unit: u16| match as_char(unit) {
        '\n' => "¶".into(),
        special @ ('\\' | ']' | '^' | '-') => format!("\\{special}"),
        '¶' | '\u{fffd}' => format!("\\u{unit:04X}"),
        hidden if hidden.is_control() && hidden != '\t' => format!("\\x{unit:02X}"),
        plain => plain.to_string(),
    };
    let list = |ranges: &[UnitRange]| {
        let items = ranges.iter().map(|&(low, high)| match high - low {
            0 | 1 => (low..=high).map(member).collect(),
            _ => format!("{}-{}", member(low), member(high)),
        });
        // `]` needs no escape if it comes first, nor does `-` if it comes last.
        let mut items: Vec<String> = items.collect();
        items.sort_by_key(|item| (item != r"\]", item == r"\-"));
        items.iter().map(|item| if item == r"\]" || item == r"\-" { &item[1..] } else { item }).collect::<String>()
    };
    let mut spellings = vec![format!("[{}]", list(ranges)), format!("[^{}]", list(&complement(ranges)))];
    if let [(low, high)] = *ranges
        && low == high
    {
        spellings.push(literal(as_char(low), Area::Regex, layout.dialect));
    }
    spellings
}

pub fn escape(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, _, token) in layout.tokens_in(Area::Regex) {
        let text = layout.text(&token.range);
        for (offset, _) in text.match_indices('\\') {
            let (start, rest) = (token.range.start + offset, &text[offset + 1..]);
            let code = |digits: usize| char::from_u32(u32::from_str_radix(rest.get(1..=digits)?, 16).ok()?);
            let spelled = |character: Option<char>| {
                character
                    .filter(|character| !character.is_control() || *character == '\n')
                    .map(|character| literal(character, part.area, layout.dialect))
            };
            let (length, new) = match rest.chars().next() {
                Some('n') => (2, Some("¶".into())),
                Some('t') => (2, Some("\t".into())),
                Some('A') => (2, Some("^".into())),
                Some('Z') => (2, Some("$".into())),
                Some('x') => (4, spelled(code(2))),
                Some('u') => (6, spelled(code(4))),
                Some('k') => (text.len() - offset, Some(format!("\\{}", rest[1..].trim_matches(['<', '>', '\''])))),
                _ => (1, Some(String::new())),
            };
            edits.extend(new.map(|new| Edit::replace(start..start + length, new)));
        }
    }
}

pub fn idle_token(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Regex) {
        let comments = part.tokens.iter().filter(|token| token.is(TokenKind::Comment));
        edits.push(comments.map(|token| Edit::delete(token.range.clone())).collect());
        for token in &part.tokens {
            edits.push(Edit::delete(token.range.clone()));
            // Where case is ignored, one of `a-z` and `A-Z` will do.
            let text = layout.text(&token.range);
            let ranges = ["a-z", "A-Z", "0-9", "_", r"\d"]
                .into_iter()
                .filter(|range| text.starts_with('[') && text.contains(range));
            edits.extend(ranges.map(|range| Edit::replace(token.range.clone(), text.replacen(range, "", 1))));
        }
    }
}

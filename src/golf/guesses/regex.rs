//! Guesses about regexes.

use crate::golf::edit::Edit;
use crate::golf::groups::{self, Heir};
use crate::golf::layout::{Area, Layout};
use crate::golf::spelling::literal;
use crate::golf::vocabulary::{CLASSES, REGEXES, words};
use crate::inspect::TokenKind;

pub fn widen(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, index, token) in layout.tokens_in(Area::Regex) {
        let text = layout.text(&token.range);
        if matches!(token.kind, Some(TokenKind::Class | TokenKind::Escape)) {
            let members = text.chars().filter(|_| text.starts_with('['));
            let members = members.map(|member| literal(member, Area::Regex, layout.dialect));
            let classes = words(CLASSES).chain(members);
            edits.extend(classes.map(|class| Edit::replace(token.range.clone(), class)));
        }
        if text.starts_with("[^") && ["*", "+"].contains(&layout.token(part, index + 1)) {
            edits.push(Edit::replace(part.span(index..index + 2), format!(".{}?", layout.token(part, index + 1))));
        }
    }
    for part in layout.parts_in(Area::Regex) {
        for group in layout.groups(part) {
            let quantifier = part.tokens.get(group.1 + 1).filter(|token| token.is(TokenKind::Quantifier));
            let quantifier = quantifier.map_or("", |token| layout.text(&token.range));
            edits.extend(words(CLASSES).map(|class| groups::replace(layout, part, group, &(class + quantifier))));
        }
    }
}

pub fn anchor(layout: &Layout, edits: &mut Vec<Edit>) {
    const TESTS: [&str; 6] = ["", "^", "$", r"\b", r"\B", r"\G"];
    for part in layout.parts_in(Area::Regex) {
        let anchors = || part.tokens.iter().filter(|token| token.is(TokenKind::Anchor));
        edits.push(anchors().map(|token| Edit::delete(token.range.clone())).collect());
        edits.extend(anchors().flat_map(|token| TESTS.map(|test| Edit::replace(token.range.clone(), test))));
        for group in layout.groups(part) {
            if ["(?=", "(?!", "(?<=", "(?<!", "(?("].iter().any(|start| layout.token(part, group.0).starts_with(start))
            {
                edits.extend(TESTS.map(|test| groups::replace(layout, part, group, test)));
                edits.push(groups::unwrap(layout, part, group, Heir::Nothing));
            }
        }
    }
}

pub fn group(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Regex) {
        for group in layout.groups(part) {
            edits.extend([Heir::Nothing, Heir::WholeMatch].map(|heir| groups::unwrap(layout, part, group, heir)));
            edits.extend(["", r"\b", ".+", ".*"].map(|text| groups::replace(layout, part, group, text)));
            edits.extend((layout.token(part, group.0) != "(").then(|| groups::number(layout, part, group.0)));
        }
    }
}

pub fn factor(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Regex) {
        let texts =
            |tokens: &std::ops::Range<usize>| tokens.clone().map(|at| layout.token(part, at)).collect::<Vec<_>>();
        for branches in layout.bodies(part).map(|body| layout.branches(part, body)) {
            for (index, first) in branches.iter().enumerate() {
                // With its bar.
                let spanned = |tokens: &std::ops::Range<usize>| part.span(tokens.start - 1..tokens.end);
                edits.extend(branches.get(index + 1).map(|next| Edit::delete(part.span(first.start..next.start))));
                edits.extend((index > 0).then(|| Edit::delete(spanned(first))));
                for second in branches[index + 1..].iter().take(8) {
                    let shared = joined(&texts(first), &texts(second)).into_iter();
                    edits
                        .extend(shared.map(|new| {
                            Edit::replace(part.span(first.clone()), new).and(Edit::delete(spanned(second)))
                        }));
                }
            }
        }
    }
}

/// Ways to match either of two lists of tokens, with what they have in common written once.
fn joined(one: &[&str], other: &[&str]) -> Vec<String> {
    let before = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let after = one[before..].iter().rev().zip(other[before..].iter().rev()).take_while(|(a, b)| a == b).count();
    let [left, right] = [one, other].map(|tokens| tokens[before..tokens.len() - after].concat());
    let middles = match left.is_empty() || right.is_empty() {
        true => [format!("{left}{right}?"), format!("({left}{right})?"), format!("{left}{right}*")],
        false => [format!("[{left}{right}]"), format!("({left}|{right})"), ".".into()],
    };
    middles.map(|middle| [one[..before].concat(), middle, one[one.len() - after..].concat()].concat()).into()
}

pub fn quantifier(layout: &Layout, edits: &mut Vec<Edit>) {
    for (part, index, token) in layout.tokens_in(Area::Regex).filter(|(.., token)| token.is(TokenKind::Quantifier)) {
        let atom = layout.token(part, index.wrapping_sub(1));
        let shorter = ["", "*", "+", "?", "*?", "+?", atom, &format!("{atom}+"), &atom.repeat(2)].map(String::from);
        edits.extend(shorter.map(|new| Edit::replace(token.range.clone(), new)));
    }
}

pub fn common(layout: &Layout, edits: &mut Vec<Edit>) {
    for part in layout.parts_in(Area::Regex) {
        for body in layout.bodies(part) {
            edits.extend(words(REGEXES).map(|regex| Edit::replace(part.span(body.clone()), regex)));
        }
    }
}

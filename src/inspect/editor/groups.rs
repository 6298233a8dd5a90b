//! Where a stage's groups are opened and read.

use crate::analysis::regex;
use crate::inspect::outline::Outline;
use crate::inspect::written::{self, Written};
use crate::regex::{Flags, GroupKind, GroupName, Groups, Pattern, Reading, Slot};
use crate::syntax::{Part, StageId, Subject};
use crate::text::{Span, as_char, category};

use super::roles;

/// One place that opens a group or reads it.
#[derive(Clone, Debug)]
pub struct Mention {
    /// As it is written here.
    pub name: GroupName,
    /// The groups that it can mean, each as the index of its pattern in the stage, and its slot there.
    targets: Vec<(usize, Slot)>,
    pub defines: bool,
    /// The whole opener or reference, or one of the two names of `(?<a-b>`.
    pub span: Span,
    /// The name alone, if it is a word.
    pub name_span: Span,
}

impl Mention {
    pub fn is_same_group(&self, other: &Self) -> bool {
        self.targets.iter().any(|target| other.targets.contains(target))
    }
}

/// All the mentions that share their groups with the one at `offset`, and the index of that one.
pub fn at(outline: &Outline<'_>, offset: usize) -> Option<(Vec<Mention>, usize)> {
    let option = outline.tree.stages.iter().find_map(|stage| {
        let (body, flags) = stage.options.regex.as_ref()?;
        let place = body.span.shifted(stage.line_start);
        (place.start()..=place.end()).contains(&offset).then_some((place, *flags))
    });
    let all = match option {
        Some((place, flags)) => in_regex(outline, place, flags, None, 0).0,
        None => of_stage(outline, roles::line_at(outline, offset)?.0),
    };
    let index = super::touched(all.iter().map(|mention| mention.span).enumerate(), offset)?;
    Some((all, index))
}

/// Those in an atomic stage's patterns, and then those in its substitutions.
pub fn of_stage(outline: &Outline<'_>, id: StageId) -> Vec<Mention> {
    let stage = &outline.tree.stages[id];
    let extra_group = regex::extra_group(&stage.options);
    let (mut all, mut patterns) = (Vec::new(), Vec::new());
    for (_, place) in regex::places(outline.lines, stage).filter(|_| !stage.options.swap) {
        let (mentions, groups) = in_regex(outline, place, outline.flags[id], extra_group.as_deref(), patterns.len());
        all.extend(mentions);
        patterns.push(groups);
    }
    for written in written::substitutions(outline, id).iter().flatten() {
        all.extend(in_substitution(written, &patterns));
    }
    all
}

fn in_regex(
    outline: &Outline<'_>,
    place: Span,
    flags: Flags,
    extra_group: Option<&[u16]>,
    pattern: usize,
) -> (Vec<Mention>, Groups) {
    let lines = outline.lines;
    let (lexemes, groups) = Pattern::lexemes(lines.text(place), flags, extra_group, &lines.arguments);
    let mut mentions = Vec::new();
    for lexeme in lexemes {
        let slots = match lexeme.reading {
            Reading::Open(GroupKind::Capture { push, pop }) => [push, pop],
            Reading::Open(GroupKind::IfGroup(slot)) | Reading::Backreference(slot) => [None, Some(slot)],
            _ => continue,
        };
        let whole = lexeme.span.shifted(place.start());
        // The `k` of `\k<name>` comes before the names, and a plain `(` has none.
        let mut names = names_in(lines.text(whole)).map(|name| name.shifted(whole.start()));
        let (last, before) = (names.next(), names.next());
        let is_pair = slots.iter().all(Option::is_some);
        for (slot, defines, name_span) in
            [(slots[0], true, if is_pair { before } else { last }), (slots[1], false, last)]
        {
            let Some(slot) = slot else { continue };
            let name_span = name_span.unwrap_or(whole);
            let name = match lines.text(name_span) {
                word @ [first, ..] if last.is_some() && !as_char(*first).is_ascii_digit() => {
                    GroupName::Word(word.to_vec())
                }
                _ => GroupName::Number(groups.numbers()[slot]),
            };
            let span = if is_pair { name_span } else { whole };
            mentions.push(Mention { name, targets: vec![(pattern, slot)], defines, span, name_span });
        }
    }
    (mentions, groups)
}

fn in_substitution(written: &Written<'_>, patterns: &[Groups]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for (expr, reference) in written.references() {
        let name = match (&reference.part, patterns) {
            (Part::Group(name, _), _) => name.clone(),
            (Part::LastGroup(_), [only]) => GroupName::Number(only.numbers().len() as u32 - 1),
            _ => continue,
        };
        // The other matches may come from any of the patterns.
        let own = written.rule.filter(|_| reference.subject == Subject::This);
        let reached = patterns.iter().enumerate().filter(|&(index, _)| own.is_none_or(|own| own == index));
        let targets = reached.filter_map(|(index, groups)| Some((index, groups.slot(&name)?))).collect();
        let span = written.place_of(expr);
        let name_span = names_in(written.text_of(expr)).next().map_or(span, |name| name.shifted(span.start()));
        mentions.push(Mention { name, targets, defines: false, span, name_span });
    }
    mentions
}

/// The runs of a name's characters in a text, from the last to the first.
fn names_in(text: &[u16]) -> impl Iterator<Item = Span> {
    let mut start = text.len();
    std::iter::from_fn(move || {
        let end = text[..start].iter().rposition(|&unit| category::is_name(unit))? + 1;
        start = text[..end].iter().rposition(|&unit| !category::is_name(unit)).map_or(0, |other| other + 1);
        Some(Span::new(start, end))
    })
}

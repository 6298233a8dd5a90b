//! Transliterations that change nothing, or whose sets hold a special character by accident.

use foldhash::HashSet;

use crate::compile::Mapping;
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::{mapping, words};
use crate::syntax::{Action, Kind, SetItem, Sets, StageId};
use crate::text::{Span, as_char, category};

use super::astral;

type Items = [(SetItem, Span)];

pub fn check(outline: &Outline<'_>, id: StageId, found: &mut Vec<Finding>) {
    let stage = &outline.tree.stages[id];
    let Kind::Atomic(action @ (Action::Transliterate | Action::CyclicTransliterate), rules) = &stage.kind else {
        return;
    };
    let (place, dialect) = (rules[0].pattern, outline.lines.dialect);
    let pattern = outline.lines.text(place);
    let Ok(sets) = Sets::parse(pattern, dialect) else { return };
    let (mapping, is_cyclic) = (Mapping::new(sets), *action == Action::CyclicTransliterate);
    let mut items = Sets::items(pattern, dialect);
    if items.iter().all(|set| set.iter().any(|item| item.0 == SetItem::Class('o'))) {
        let others = items.iter_mut().flatten().filter(|item| item.0 == SetItem::Class('o'));
        others.for_each(|item| item.0 = SetItem::Plain('o'));
    }
    let [from, to] = &items;
    let first_set = Span::new(0, from.last().map_or(0, |last| last.1.end())).shifted(place.start());
    found.extend(astral::in_set(outline.lines, first_set, &mapping));

    let is_idle = changes_nothing(&mapping, is_cyclic);
    let is_special = |item: &&(SetItem, Span)| matches!(item.0, SetItem::Blank | SetItem::Class('o'));
    let mut suspects = suspects(from, to, pattern, &mapping.sets, is_cyclic);
    if is_idle || suspects.iter().any(|item| item.0 == SetItem::Blank) {
        suspects.extend(from.iter().filter(is_special));
    }
    suspects.sort_by_cached_key(|item| item.1.start);
    suspects.dedup();

    let meanings = words::listed(suspects.iter().map(|&(item, span)| meaning(item, &pattern[span.range()])));
    let finding = match suspects.first() {
        _ if is_idle => {
            let span = if place.is_empty() { stage.span } else { place };
            Finding::warning("idle-transliteration", span, "this transliteration cannot change anything")
        }
        Some(&(_, span)) => {
            let message = format!("{} is special in a transliteration", words::code(&pattern[span.range()]));
            Finding::warning("special-in-set", span.shifted(place.start()), message)
        }
        None => return,
    };
    let escapes =
        words::listed(suspects.iter().map(|&(item, span)| format!("`{}`", escaped(item, &pattern[span.range()]))));
    let finding = with_fix(finding, &suspects, &outline.lines.written[place.range()], place.start());
    let help = match suspects.len() {
        0 => "write the characters to replace, a backtick, and what they become".to_owned(),
        _ => format!("{meanings}\nfor the plain characters, write {escapes}"),
    };
    found.push(finding.effect(format!("it maps {}", mapping::describe(&mapping, is_cyclic, 6))).help(help));
}

/// Escapes all the suspects. `offset` is where the pattern starts in the source.
fn with_fix(finding: Finding, suspects: &Items, pattern: &[u16], offset: usize) -> Finding {
    let Some(&(_, Span { start, .. })) = suspects.first() else { return finding };
    let (mut replacement, mut copied) = (String::new(), start as usize);
    for &(item, span) in suspects {
        // A suspect range has one character on each side of its hyphen, and a class ends in its letter.
        let special = span.end() - if item == SetItem::Range { 2 } else { 1 };
        replacement += &(String::from_utf16_lossy(&pattern[copied..special]) + &escaped(item, &pattern[span.range()]));
        copied = special + 1;
    }
    finding.fix(Span::new(start as usize, copied).shifted(offset), replacement)
}

fn changes_nothing(mapping: &Mapping, is_cyclic: bool) -> bool {
    let Sets { from, to, .. } = &mapping.sets;
    let mut units = from.iter().flatten();
    if !is_cyclic {
        return units.all(|&unit| mapping.map(unit) == Some(Some(unit)));
    }
    let stays = |(from, to): (&Option<u16>, &Option<u16>)| from.is_none() || from == to;
    let repeats = |longer: &[Option<u16>], shorter: &[Option<u16>]| longer.len().is_multiple_of(shorter.len());
    units.next().is_none()
        || (repeats(from, to) && from.iter().zip(to.iter().cycle()).all(stays))
        || (repeats(to, from) && from.iter().cycle().zip(to).all(stays))
}

/// The special items that read better as plain characters.
fn suspects(from: &Items, to: &Items, pattern: &[u16], sets: &Sets, is_cyclic: bool) -> Vec<(SetItem, Span)> {
    let has_range = from.iter().chain(to).any(|item| item.0 == SetItem::Range);
    // Sets that are as long as each other when written were most likely meant to pair up as written.
    let pairs_up = from.len() == to.len() && !has_range;
    let is_shift = is_shift(from, to);
    let swaps_letters =
        !has_range && plain_letters(from).next().is_some() && spelling(from, pattern) == spelling(to, pattern);
    let has_sequence = has_range || !classes(from).is_empty() || !classes(to).is_empty();
    let has_other = from.iter().chain(to).any(|item| item.0 == SetItem::Class('o'));

    let mut suspects = Vec::new();
    for (set, other, is_target) in [(from, to, false), (to, from, true)] {
        let written_len: usize = set.iter().map(|item| if item.0 == SetItem::Range { item.1.len() } else { 1 }).sum();
        let other_len = if is_target { sets.from.len() } else { sets.to.len() };
        for (index, &(item, span)) in set.iter().enumerate() {
            let letter = |offset: isize| match set.get(index.checked_add_signed(offset)?)?.0 {
                SetItem::Plain(letter) if letter.is_ascii_alphabetic() => Some(letter),
                _ => None,
            };
            let faces_plain = pairs_up && matches!(other[index].0, SetItem::Plain(_) | SetItem::Escape);
            let is_suspect = match item {
                SetItem::Class(_) if swaps_letters && !is_shift => true,
                SetItem::Class(class) if span.len() == 1 && (class == 'o' || !is_shift) => {
                    let is_before = |offset: u8| letter(-isize::from(offset)) == Some(char::from(class as u8 - offset));
                    // Last in the first set, a whole class may well be meant to become one character.
                    let may_collapse = !is_target && index + 1 == set.len() && letter(-1).is_none() && class != 'o';
                    let may_cycle = is_cyclic && set.len() == 1;
                    let is_in_word = letter(-1).is_some() && letter(1).is_some();
                    is_in_word || (is_before(1) && is_before(2)) || (faces_plain && !may_collapse && !may_cycle)
                }
                // A blank in the first set is of use only to move what follows against a longer sequence.
                SetItem::Blank if !is_target => {
                    faces_plain || (!is_cyclic && (index + 1 == set.len() || !(has_sequence || has_other)))
                }
                SetItem::Range => {
                    let is_punctuation = |&unit: &u16| !category::is_name(unit) && as_char(unit) != '\\';
                    let is_misfit = written_len == other_len && sets.from.len() != sets.to.len();
                    is_misfit && pattern[span.range()].iter().all(is_punctuation)
                }
                _ => false,
            };
            suspects.extend(is_suspect.then_some((item, span)));
        }
    }
    suspects
}

/// Whether the same classes stand on both sides, moved against each other by no letters but those at their ends.
fn is_shift(from: &Items, to: &Items) -> bool {
    let common = classes(from);
    let ends = |class: &char| match class {
        'l' | 'w' => "abcxyz",
        'h' => "f",
        'v' => "au",
        _ => "",
    };
    let ends: HashSet<char> = common.iter().flat_map(|class| ends(class).chars()).collect();
    let is_end = |letter: char| ends.contains(&letter.to_ascii_lowercase());
    common == classes(to) && plain_letters(from).chain(plain_letters(to)).all(is_end)
}

fn plain_letters(set: &Items) -> impl Iterator<Item = char> {
    set.iter().filter_map(|item| match item.0 {
        SetItem::Plain(letter) if letter.is_ascii_alphabetic() => Some(letter),
        _ => None,
    })
}

/// The characters that a set is written with, in order of their codes.
fn spelling(set: &Items, pattern: &[u16]) -> Vec<u16> {
    let mut units: Vec<u16> = set.iter().flat_map(|item| &pattern[item.1.range()]).copied().collect();
    units.sort_unstable();
    units
}

/// The classes other than `o`, whatever their case and order.
fn classes(set: &Items) -> Vec<char> {
    let letter = |item: &(SetItem, Span)| match item.0 {
        SetItem::Class(letter) if letter != 'o' => Some(letter.to_ascii_lowercase()),
        _ => None,
    };
    let mut letters: Vec<char> = set.iter().filter_map(letter).collect();
    letters.sort_unstable();
    letters
}

fn meaning(item: SetItem, written: &[u16]) -> String {
    let meaning = match item {
        SetItem::Blank => "a blank that matches nothing",
        SetItem::Class('d') => "the digits",
        SetItem::Class('E') => "the even digits",
        SetItem::Class('O') => "the odd digits",
        SetItem::Class('H' | 'h') => "the hexadecimal digits",
        SetItem::Class('L' | 'l') => "the alphabet",
        SetItem::Class('V' | 'v') => "the vowels",
        SetItem::Class('w') => "the word characters",
        SetItem::Class('p') => "printable ASCII",
        SetItem::Class(_) => "the other set",
        _ => "a range",
    };
    format!("{} stands for {meaning}", words::code(written))
}

fn escaped(item: SetItem, written: &[u16]) -> String {
    match item {
        SetItem::Range => "\\-".to_owned(),
        // `\v` is a vertical tab.
        SetItem::Class('v') => "v-v".to_owned(),
        _ => format!("\\{}", words::source(&written[written.len() - 1..], 1)),
    }
}

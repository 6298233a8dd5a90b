//! What a transliteration really maps, in short.

use foldhash::HashSet;

use crate::compile::Mapping;

use super::words;

/// Runs shorter than this are spelled out.
const SHORTEST_RANGE: usize = 3;

/// Such as `"a"-"z" -> "A"-"Z", "0" -> nothing`, with at most `longest` entries.
pub fn describe(mapping: &Mapping, is_cyclic: bool, longest: usize) -> String {
    let sets = &mapping.sets;
    if sets.from.iter().all(Option::is_none) {
        return "no character".to_owned();
    }
    if is_cyclic {
        return format!("{} -> {}, both in turn and over again", set(&sets.from, longest), set(&sets.to, longest));
    }
    let mut seen = HashSet::default();
    let firsts = sets.from.iter().flatten().filter(|&&unit| seen.insert(unit));
    let pairs: Vec<(Option<u16>, Option<u16>)> =
        firsts.map(|&unit| (Some(unit), mapping.map(unit).flatten())).collect();
    let steps = |pair: &[(Option<u16>, Option<u16>)]| {
        let target = if pair[0].1 == pair[1].1 { Some(0) } else { step(pair[0].1, pair[1].1) };
        step(pair[0].0, pair[1].0).zip(target)
    };
    shortened(&pairs, longest, steps, |first, last| format!("{} -> {}", range(first.0, last.0), range(first.1, last.1)))
}

fn set(entries: &[Option<u16>], longest: usize) -> String {
    format!("[{}]", shortened(entries, longest, |pair| step(pair[0], pair[1]), range))
}

/// 1 or -1, if the units are neighbours.
fn step(from: Option<u16>, to: Option<u16>) -> Option<i32> {
    Some(i32::from(to?) - i32::from(from?)).filter(|step| step.abs() == 1)
}

fn range(first: Option<u16>, last: Option<u16>) -> String {
    let one = |unit: Option<u16>| unit.map_or_else(|| "nothing".to_owned(), |unit| words::string(&[unit]));
    if first == last { one(first) } else { format!("{}-{}", one(first), one(last)) }
}

/// Shows each run of items with equal steps between them by its ends.
fn shortened<T: Copy, Step: PartialEq>(
    mut items: &[T],
    longest: usize,
    step: impl Fn(&[T]) -> Option<Step>,
    show: impl Fn(T, T) -> String,
) -> String {
    let mut shown = Vec::new();
    while !items.is_empty() && shown.len() < longest {
        let first_step = items.get(..2).and_then(&step);
        let run = 1 + items.windows(2).take_while(|pair| first_step.is_some() && step(pair) == first_step).count();
        let len = if run < SHORTEST_RANGE { 1 } else { run };
        shown.push(show(items[0], items[len - 1]));
        items = &items[len..];
    }
    shown.extend((!items.is_empty()).then(|| "...".to_owned()));
    shown.join(", ")
}

//! What a stage's limits pick. Ordinals serve both dialects, though one counts from 0 and the other from 1.

use crate::analysis::options::limit_subjects;
use crate::inspect::outline::Outline;
use crate::syntax::{Compound, Kind, Limit, StageId};

pub fn describe(outline: &Outline<'_>, id: StageId) -> Vec<String> {
    let stage = &outline.tree.stages[id];
    // A loop's limit is its count, which the summary gives.
    let subjects = if matches!(stage.kind, Kind::Compound(Compound::Loop, _)) { &[] } else { limit_subjects(stage) };
    let limits =
        subjects.iter().enumerate().filter_map(|(place, subject)| Some((subject, stage.options.limit(place)?)));
    limits.map(|(subject, limit)| format!("of the {subject}, {}", picked(limit))).collect()
}

pub fn picked(Limit { negated, first, step, last }: Limit) -> String {
    let (from, to) = (place(first), place(last));
    let items = match step {
        _ if first == last => from,
        None => format!("{from} and {to}"),
        Some(1 | -1) if first == 0 && last > 0 => format!("the first {}", last + 1),
        Some(1 | -1) => format!("{from} to {to}"),
        Some(step) => {
            let direction = if step < 0 { ", counting from the end" } else { "" };
            format!("every {} from {from} to {to}{direction}", ordinal(step.unsigned_abs()))
        }
    };
    format!("{} {items}", if negated { "all but" } else { "only" })
}

fn place(index: i64) -> String {
    match index {
        0 => "the first".to_owned(),
        -1 => "the last".to_owned(),
        1.. => format!("the {}", ordinal(index.unsigned_abs() + 1)),
        _ => format!("the {} last", ordinal(index.unsigned_abs())),
    }
}

fn ordinal(number: u64) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

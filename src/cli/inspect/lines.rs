//! Line numbers on the command line, and the stages that they stand for.

use std::ops::RangeInclusive;

use retina::Source;
use retina::inspect::{LineRole, line_roles};

pub type LineRange = RangeInclusive<usize>;

pub fn parse_range(text: &str) -> Result<LineRange, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = from_one(first).zip(from_one(last)).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected a line from 1 on or a range of them, as in 3,10-14")
}

pub fn from_one(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&number| number > 0)
}

/// The first line of each stage that has a line in one of the ranges, in order. It is an error if a range has none.
pub fn first_lines(source: &Source, ranges: &[LineRange]) -> Result<Vec<usize>, String> {
    if ranges.is_empty() {
        return Ok(Vec::new());
    }
    let mut roles = line_roles(source);
    roles.retain(|role| role.stage.is_some());
    let mut firsts = Vec::new();
    for range in ranges {
        let is_named = |stage: &&[LineRole]| stage.iter().any(|role| range.contains(&role.line));
        let before = firsts.len();
        firsts.extend(roles.chunk_by(|one, next| one.stage == next.stage).filter(is_named).map(|stage| stage[0].line));
        if firsts.len() == before {
            let (first, last) = (range.start(), range.end());
            let lines = if first == last { format!("line {first}") } else { format!("the lines {first} to {last}") };
            return Err(format!("the program has no stage on {lines}"));
        }
    }
    firsts.sort_unstable();
    Ok(firsts)
}

//! The trace for people.

use std::ops::Range;

use retina::harness::{counted, indent};
use retina::inspect::{Event, MatchPlace, Matches, RunningStage, Snapshot};
use retina::printable;

use super::{Frame, Window};

/// How many matches of a stage are shown, and as many groups of a match and captures of a group.
const SHOWN: usize = 8;

pub fn lines(stage: RunningStage<'_>, event: &Event, frame: &Frame, window: Window) -> Vec<String> {
    let details = match event {
        Event::Enter(_) => {
            let origin = if stage.is_generated() { "generated line" } else { "line" };
            let heading = format!("{origin} {}: {}  {}", stage.line(), stage.stage_type(), stage.source());
            let round = frame.own.round.map(|round| format!(", in round {round}")).unwrap_or_default();
            let run = frame.own.run.map(|run| format!("  (run {run}{round})")).unwrap_or_default();
            return vec![indent(frame.own.level) + &heading + &run];
        }
        Event::Leave { result, matches, .. } if !stage.is_compound() => {
            atomic(frame, result.as_ref(), (stage.stage_type() != "constant").then_some(*matches), window)
        }
        Event::Leave { result: Some(result), .. } => compound(stage, result, frame, window),
        Event::Round(round) => vec![format!("round {round}")],
        &Event::LoopEnded { rounds, allowed, reason, .. } => vec![loop_end(rounds, allowed, reason)],
        Event::Generated(source) => generated(source, window.source),
        _ => Vec::new(),
    };
    details.into_iter().map(|detail| indent(frame.own.level + 1) + &detail).collect()
}

/// A text after its label, and then a remark. In full, one with several lines is laid out as those.
fn shown(label: &str, text: &Snapshot, part: Range<usize>, remark: &str, window: Window) -> Vec<String> {
    let rows = if window == Window::FULL { text.printable_lines(text.len()) } else { Vec::new() };
    if rows.len() > 1 {
        let heading = format!("{label:6} {}{remark}", counted(rows.len(), "line"));
        return [heading].into_iter().chain(rows.into_iter().map(|row| format!("  |{row}|"))).collect();
    }
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let (before, after) = (dots(part.start > 0), dots(part.end < text.len()));
    let length =
        if before == after && before.is_empty() { String::new() } else { format!(" ({} characters)", text.len()) };
    vec![format!("{label:6} {before}{:?}{after}{length}{remark}", text.part(part))]
}

fn atomic(frame: &Frame, after: Option<&Snapshot>, matches: Option<u64>, window: Window) -> Vec<String> {
    let before = &frame.before;
    let part = window.around_change(before, after);
    let matches = matches.map(|matches| format!("  ({})", counted(matches, "match"))).unwrap_or_default();
    let outcome = match after {
        None => vec!["failed".to_owned()],
        Some(after) if before.first_difference(after).is_none() => vec![format!("unchanged{matches}")],
        Some(after) => shown("after", after, part.clone(), &matches, window),
    };
    let places = frame.matches.iter().flat_map(|matches| places(matches, window.found));
    shown("before", before, part, "", window).into_iter().chain(places).chain(outcome).collect()
}

/// Each is such as `match  0..3 "a=1"  key: 0..1 "a"`.
fn places(matches: &Matches, longest: usize) -> Vec<String> {
    let place = |&Range { start, end }: &Range<usize>| {
        let shown = end.min(start + longest);
        format!("{start}..{end} {:?}{}", matches.text().part(start..shown), if shown < end { "..." } else { "" })
    };
    let line = |MatchPlace { range, groups, .. }: &MatchPlace| {
        let mut line = format!("match  {}", place(range));
        for group in groups.iter().take(SHOWN) {
            // The last capture is the group's value, so the earliest are left out.
            let (earlier, latest) = group.captures.split_at(group.captures.len().saturating_sub(SHOWN));
            let captures: Vec<String> =
                earlier.first().map(|_| "...".to_owned()).into_iter().chain(latest.iter().map(place)).collect();
            line += &format!("  {}: {}", printable(&group.name), captures.join(", "));
        }
        line + if groups.len() > SHOWN { "  ..." } else { "" }
    };
    let mut lines: Vec<String> = matches.listed().iter().take(SHOWN).map(line).collect();
    lines.extend((matches.count() > lines.len()).then(|| format!("       and {} more", matches.count() - lines.len())));
    lines
}

/// Only what the lines of the stages inside do not tell.
fn compound(stage: RunningStage<'_>, result: &Snapshot, frame: &Frame, window: Window) -> Vec<String> {
    match &frame.inner_result {
        None if stage.stage_type() != "loop" => vec!["skipped: no stage inside ran".to_owned()],
        Some(inner) if inner.first_difference(result).is_some() => {
            shown("result", result, window.around_change(result, None), "", window)
        }
        _ => Vec::new(),
    }
}

fn loop_end(rounds: u64, allowed: Option<u64>, reason: &str) -> String {
    let count = allowed.map_or(rounds.to_string(), |allowed| format!("{rounds} of {allowed}"));
    let why = match (reason, allowed) {
        ("unchanged", Some(_)) => "the last round changed nothing (a negative count runs every round)",
        ("unchanged", None) => "the last round changed nothing",
        ("count", _) => "it reached its count",
        ("condition", _) => "its regex condition no longer holds",
        _ => "a coin toss stopped it",
    };
    format!("loop ended after {count} {}: {why}", if allowed.unwrap_or(rounds) == 1 { "round" } else { "rounds" })
}

fn generated(source: &Snapshot, longest: usize) -> Vec<String> {
    let lines = source.printable_lines(longest);
    let width = lines.len().to_string().len();
    let numbered = (1..).zip(lines).map(|(number, line)| format!("  {number:>width$} | {line}"));
    let cut = (source.len() > longest).then(|| format!("  ... ({} characters)", source.len()));
    ["generated source".to_owned()].into_iter().chain(numbered).chain(cut).collect()
}

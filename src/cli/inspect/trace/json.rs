//! The trace for programs.

use std::ops::Range;

use serde_json::{Value, json};

use retina::inspect::{Event, GroupPlaces, MatchPlace, Matches, RunningStage, Snapshot};

use super::{Frame, Window};

pub fn line(stage: RunningStage<'_>, event: &Event, frame: &Frame, window: Window) -> Option<String> {
    let (name, details) = match event {
        Event::Enter(_) => ("enter", Value::Null),
        Event::Leave { result, matches, .. } => ("leave", outcome(&frame.before, result.as_ref(), *matches, window)),
        Event::Round(round) => ("round", json!({ "round": round })),
        Event::LoopEnded { rounds, allowed, reason, .. } => {
            ("loop_end", json!({ "rounds": rounds, "allowed": allowed, "reason": reason }))
        }
        Event::Generated(source) => {
            ("generated", json!({ "program": source.part(0..window.source), "program_length": source.len() }))
        }
        Event::Matched(matches) => ("matches", json!({ "count": matches.count(), "matches": places(matches, window) })),
        _ => return None,
    };
    let mut entry = json!({
        "event": name,
        "line": stage.line(),
        "type": stage.stage_type(),
        "source": stage.source(),
        "generated": stage.is_generated(),
        "depth": frame.own.depth,
        "round": frame.own.round,
    });
    if let (Value::Object(entry), Value::Object(details)) = (&mut entry, details) {
        entry.extend(details);
    }
    Some(entry.to_string())
}

fn outcome(before: &Snapshot, after: Option<&Snapshot>, matches: u64, window: Window) -> Value {
    let part = window.around_change(before, after);
    json!({
        "before": before.part(part.clone()),
        "after": after.map(|after| after.part(part.clone())),
        "offset": part.start,
        "before_length": before.len(),
        "after_length": after.map(Snapshot::len),
        "changed": after.map(|after| before.first_difference(after).is_some()),
        "matches": matches,
    })
}

fn places(matches: &Matches, window: Window) -> Value {
    let place = |Range { start, end }: Range<usize>| json!({ "start": start, "end": end, "text": matches.text().part(start..end.min(start + window.text)) });
    let group = |GroupPlaces { number, name, captures, .. }| json!({ "number": number, "name": name, "captures": captures.into_iter().map(place).collect::<Value>() });
    let found = |MatchPlace { range, groups, .. }| {
        let mut entry = place(range);
        entry["groups"] = groups.into_iter().map(group).collect();
        entry
    };
    matches.listed().into_iter().map(found).collect()
}

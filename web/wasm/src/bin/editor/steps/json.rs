//! A step as the page gets it, in bounded size.

use retina::inspect::{Event, MatchPlace, Matches, RunningStage, Snapshot};
use serde_json::{Value, json};

use super::stack::{Frame, Moment};

const EXCERPT_LEN: usize = 10_000;
/// How much of a long text is shown ahead of what matters.
const LEAD: usize = 1000;
const MOST_STAGES_AROUND: usize = 8;
/// For all of a step's matches together.
const MOST_RANGES: usize = 3000;

pub fn step(moment: &Moment<'_>, stage: RunningStage<'_>, event: &Event) -> Value {
    let Moment { outer, frame, .. } = *moment;
    let (outcome, after) = match event {
        Event::Leave { result: Some(after), .. } => ("ran", Some(after)),
        Event::Leave { .. } => ("failed", None),
        _ => ("generated", None),
    };
    let change = after.and_then(|after| frame.before.first_difference(after));
    let listed = frame.matches.as_ref().map(Matches::listed).unwrap_or_default();
    let first_match = listed.first().map(|found| found.range.start);
    let offset = offset_for(&frame.before, change.or(first_match));
    let generated = match frame.own.is_generated && outcome != "generated" {
        true => outer.iter().rev().find_map(|frame| frame.generated.as_ref()),
        false => frame.generated.as_ref(),
    };
    let around: Vec<_> = outer.iter().filter(|frame| !frame.is_implicit && frame.own.stage_type != "group").collect();
    let around = around[around.len().saturating_sub(MOST_STAGES_AROUND)..].iter();
    let [round_start, previous_round_start] =
        moment.innermost_loop().map_or([None; 2], |depth| outer[depth].own.round_starts);
    json!({
        "stage": stage_of(frame, None),
        "source": stage.source(),
        "around": around.map(|frame| stage_of(frame, frame.round)).collect::<Value>(),
        "writtenLine": outer.iter().chain([frame]).rfind(|frame| !frame.own.is_generated).map(|frame| frame.own.line),
        "roundStart": round_start,
        "previousRoundStart": previous_round_start,
        "generated": generated.map(|source| excerpt(source, 0)),
        "outcome": outcome,
        "loopEnd": frame.own.loop_end.map(|(rounds, reason)| json!({ "rounds": rounds, "reason": reason })),
        "before": excerpt(&frame.before, offset),
        "after": after.map(|after| excerpt(after, offset)),
        "isChanged": change.is_some(),
        "matches": frame.matches.as_ref().map(|found| matches(found, &listed, &frame.before, offset)),
    })
}

fn stage_of(frame: &Frame, round: Option<u64>) -> Value {
    json!({ "type": frame.own.stage_type, "line": frame.own.line, "isGenerated": frame.own.is_generated, "round": round })
}

/// The start, unless that would leave `place` out of sight.
fn offset_for(text: &Snapshot, place: Option<usize>) -> usize {
    place.filter(|&place| text.len() > EXCERPT_LEN && place > EXCERPT_LEN - LEAD).map_or(0, |place| place - LEAD)
}

fn excerpt(text: &Snapshot, offset: usize) -> Value {
    json!({ "text": text.part(offset..offset + EXCERPT_LEN), "offset": offset, "length": text.len() })
}

fn matches(found: &Matches, listed: &[MatchPlace], before: &Snapshot, offset: usize) -> Value {
    let searched_offset = || offset_for(found.text(), listed.first().map(|first| first.range.start));
    let searched = found.text().first_difference(before).map(|_| searched_offset());
    let mut room = MOST_RANGES;
    let in_sight = listed.iter().skip_while(|place| place.range.end < searched.unwrap_or(offset));
    json!({
        "count": found.count(),
        "listed": in_sight.map_while(|place| one_match(place, &mut room)).collect::<Value>(),
        "searched": searched.map(|offset| excerpt(found.text(), offset)),
    })
}

fn one_match(place: &MatchPlace, room: &mut usize) -> Option<Value> {
    *room = room.checked_sub(1)?;
    let groups = place.groups.iter().map_while(|group| {
        *room = room.checked_sub(1)?;
        let captures = &group.captures[..group.captures.len().min(*room + 1)];
        *room = room.saturating_sub(captures.len());
        Some(json!({ "number": group.number, "name": group.name, "captures": captures }))
    });
    Some(json!({ "range": place.range, "groups": groups.collect::<Value>() }))
}

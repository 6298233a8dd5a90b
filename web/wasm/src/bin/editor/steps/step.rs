//! A step as the page gets it, in bounded size.

use std::ops::Range;

use retina::inspect::{self, Event, MatchPlace, RunningStage, Snapshot};
use retina_protocol::editor::{Excerpt, Group, LoopEnd, Match, Matches, Outcome, Stage, Step};

use super::stack::{Frame, Moment};

const EXCERPT_LEN: usize = 10_000;
/// How much of a long text is shown ahead of what matters.
const LEAD: usize = 1000;
const MOST_STAGES_AROUND: usize = 8;
/// For all of a step's matches together.
const MOST_RANGES: usize = 3000;

pub fn step(moment: &Moment<'_>, stage: RunningStage<'_>, event: &Event) -> Step {
    let Moment { outer, frame, .. } = *moment;
    let (outcome, after) = match event {
        Event::Leave { result: Some(after), .. } => (Outcome::Ran, Some(after)),
        Event::Leave { .. } => (Outcome::Failed, None),
        _ => (Outcome::Generated, None),
    };
    let change = after.and_then(|after| frame.before.first_difference(after));
    let listed = frame.matches.as_ref().map(inspect::Matches::listed).unwrap_or_default();
    let first_match = listed.first().map(|found| found.range.start);
    let offset = offset_for(&frame.before, change.or(first_match));
    let generated = match frame.own.is_generated && outcome != Outcome::Generated {
        true => outer.iter().rev().find_map(|frame| frame.generated.as_ref()),
        false => frame.generated.as_ref(),
    };
    let around: Vec<_> = outer.iter().filter(|frame| !frame.is_implicit && frame.own.stage_type != "group").collect();
    let around = around[around.len().saturating_sub(MOST_STAGES_AROUND)..].iter();
    let [round_start, previous_round_start] =
        moment.innermost_loop().map_or([None; 2], |depth| outer[depth].own.round_starts);
    Step {
        stage: stage_of(frame, None),
        source: stage.source(),
        around: around.map(|frame| stage_of(frame, frame.round)).collect(),
        written_line: outer.iter().chain([frame]).rfind(|frame| !frame.own.is_generated).map(|frame| frame.own.line),
        round_start,
        previous_round_start,
        generated: generated.map(|source| excerpt(source, 0)),
        outcome,
        loop_end: frame.own.loop_end.map(|(rounds, reason)| LoopEnd { rounds, reason }),
        before: excerpt(&frame.before, offset),
        after: after.map(|after| excerpt(after, offset)),
        is_changed: change.is_some(),
        changes: after.and_then(|after| changes(frame, &listed, after, offset)),
        matches: frame.matches.as_ref().map(|found| matches(found, &listed, &frame.before, offset)),
    }
}

fn stage_of(Frame { own, .. }: &Frame, round: Option<u64>) -> Stage {
    Stage { stage_type: own.stage_type, line: own.line, is_generated: own.is_generated, round }
}

/// The start, unless that would leave `place` out of sight.
fn offset_for(text: &Snapshot, place: Option<usize>) -> usize {
    place.filter(|&place| text.len() > EXCERPT_LEN && place > EXCERPT_LEN - LEAD).map_or(0, |place| place - LEAD)
}

fn excerpt(text: &Snapshot, offset: usize) -> Excerpt {
    Excerpt { text: text.part(offset..offset + EXCERPT_LEN), offset, length: text.len() }
}

/// The places in the excerpt of `after` that the stage wrote anew, if the run tells.
fn changes(frame: &Frame, listed: &[MatchPlace], after: &Snapshot, offset: usize) -> Option<Vec<Range<usize>>> {
    let searched = frame.matches.as_ref()?.text();
    let in_sight = offset..offset + EXCERPT_LEN;
    if frame.own.stage_type.contains("transliterate") && searched.len() == after.len() {
        return Some(mapped_runs(searched, after, in_sight));
    }
    let (mut found, mut copied) = (Vec::new(), 0);
    for MatchPlace { range, replacement, .. } in listed {
        let new = replacement.clone()?;
        // Where matches overlap, even a copy is an addition.
        let overlaps = range.start < std::mem::replace(&mut copied, range.end);
        let is_kept =
            || !overlaps && range.len() == new.len() && searched.part(range.clone()) == after.part(new.clone());
        if new.end >= in_sight.start && new.start <= in_sight.end && !is_kept() {
            found.push(new);
        }
    }
    // The stage may have made a new text of no matches, or changed only matches past those that are listed.
    (!found.is_empty()).then_some(found)
}

/// A transliteration that deletes nothing leaves each character in its place.
fn mapped_runs(before: &Snapshot, after: &Snapshot, part: Range<usize>) -> Vec<Range<usize>> {
    let [old, new] = [before, after].map(|text| text.part(part.clone()));
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (place, _) in part.zip(old.encode_utf16().zip(new.encode_utf16())).filter(|(_, (old, new))| old != new) {
        match runs.last_mut() {
            Some(run) if run.end == place => run.end += 1,
            _ => runs.push(place..place + 1),
        }
    }
    runs
}

fn matches(found: &inspect::Matches, listed: &[MatchPlace], before: &Snapshot, offset: usize) -> Matches {
    let searched_offset = || offset_for(found.text(), listed.first().map(|first| first.range.start));
    let searched = found.text().first_difference(before).map(|_| searched_offset());
    let mut room = MOST_RANGES;
    let in_sight = listed.iter().skip_while(|place| place.range.end < searched.unwrap_or(offset));
    Matches {
        count: found.count(),
        listed: in_sight.map_while(|place| one_match(place, &mut room)).collect(),
        searched: searched.map(|offset| excerpt(found.text(), offset)),
    }
}

fn one_match(place: &MatchPlace, room: &mut usize) -> Option<Match> {
    *room = room.checked_sub(1)?;
    let groups = place.groups.iter().map_while(|group| {
        *room = room.checked_sub(1)?;
        let captures = group.captures[..group.captures.len().min(*room + 1)].to_vec();
        *room = room.saturating_sub(captures.len());
        Some(Group { number: group.number, name: group.name.clone(), captures })
    });
    Some(Match { range: place.range.clone(), groups: groups.collect() })
}

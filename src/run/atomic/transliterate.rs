//! The stages that map characters: `T` and `Y`.

use std::iter::repeat_n;

use foldhash::HashMap;

use crate::analysis::conduct::Twists;
use crate::compile::{Mapping, Prepared};
use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Limits};
use crate::run::resolve::Scope;
use crate::run::{FastPaths, State};
use crate::syntax::{Limit, Sets};
use crate::text::{BLOCK, Buffer, Span, Text, Unit, View, blocks, with_units};

use super::{Job, Outcome};

/// `T` with no regex and no limits, which needs no search. Else false.
#[inline]
pub fn map_whole_text(prepared: &Prepared, text: &mut Text, state: &mut State) -> Result<bool> {
    let is_plain =
        prepared.maps_everything && prepared.conduct.is_plain_but(Twists::REVERSES) && state.take(FastPaths::TABLES);
    let Some(mapping) = prepared.mapping.as_ref().filter(|_| is_plain) else { return Ok(false) };
    if let (Some(map), Some(Buffer::Narrow(bytes))) = (&mapping.bytes, text.buffer_mut())
        && !map.deletes()
    {
        for block in bytes.chunks_mut(BLOCK) {
            map.apply(block);
            if block.len() == BLOCK {
                state.limits.check_clock()?;
            }
        }
    } else {
        let mut out = state.buffer();
        out.prepare_for(text.view(), &state.limits);
        append_mapped(text.view(), Span::new(0, text.len()), mapping, &mut out, &state.limits)?;
        match text.buffer_mut() {
            Some(buffer) => state.recycle_buffer(std::mem::replace(buffer, out)),
            None => *text = out.into(),
        }
    }
    state.has_uncounted_match = true;
    Ok(true)
}

impl Job<'_> {
    pub(super) fn transliterate(&mut self, cyclic: bool) -> Outcome {
        let Some(mapping) = self.prepared.mapping.as_deref() else { return Ok(None) };
        let (options, backward) = (self.options, self.reverse);
        let mut out = self.state.buffer();
        let allowed = Twists::PICKS | Twists::SELECTS | Twists::PATTERNS | Twists::SWAPS | Twists::REVERSES;
        if !cyclic && self.prepared.conduct.is_plain_but(allowed) && self.state.take(FastPaths::TABLES) {
            self.matches(true, |scope, is_last| {
                scope.splice(is_last, &mut out, |scope, index, out| {
                    append_mapped(scope.text, scope.matches.get(index).span, mapping, out, scope.limits)
                })
            })?;
            return Ok(Some(out));
        }
        self.with_all_matches(|scope| {
            let cover = match options.limit(1) {
                Some(limit) if options.limit_counts_mapped => coverage_of_mapped(scope, limit, mapping)?,
                characters => coverage(scope.matches.spans(), scope.text.len(), characters, scope.limits)?,
            };
            let mut cycle = cyclic.then(|| Cycle::new(&mapping.sets, scope.text, scope.limits)).transpose()?;
            for step in 0..cover.len() {
                let index = if backward { cover.len() - 1 - step } else { step };
                let mut unit = Some(scope.text.at(index));
                for _ in 0..if options.map_once { cover[index].min(1) } else { cover[index] } {
                    let map = |unit| cycle.as_mut().map_or_else(|| mapping.map(unit), |cycle| cycle.map(unit));
                    let Some(target) = unit.and_then(map) else { break };
                    unit = target;
                }
                if cover[index] > 1 {
                    scope.limits.check_clock()?
                } else {
                    scope.limits.check_clock_at(step)?
                }
                unit.into_iter().try_for_each(|unit| out.try_push(unit, scope.limits))?;
            }
            if backward {
                out.reverse_tail(0, scope.limits)?;
            }
            Ok(())
        })?;
        Ok(Some(out))
    }
}

#[inline]
pub fn append_mapped(text: View<'_>, span: Span, mapping: &Mapping, out: &mut Buffer, limits: &Limits) -> Result<()> {
    blocks(span).try_for_each(|block| append_block(text.slice(block), mapping, out, limits))
}

#[inline]
fn append_block(text: View<'_>, mapping: &Mapping, out: &mut Buffer, limits: &Limits) -> Result<()> {
    match (text, &mapping.bytes, &mut *out) {
        (View::Narrow(bytes), Some(map), Buffer::Narrow(out)) => {
            let start = out.len();
            out.make_room(bytes.len(), limits)?;
            out.extend_from_slice(bytes);
            let len = map.apply(&mut out[start..]);
            out.truncate(start + len);
        }
        _ => with_units!(text, |units| {
            let mut mapped = units.iter().filter_map(|unit| mapping.map(unit.code()).unwrap_or(Some(unit.code())));
            mapped.try_for_each(|unit| out.try_push(unit, limits))?;
        }),
    }
    if text.len() == BLOCK {
        limits.check_clock()?;
    }
    Ok(())
}

/// For each unit of the text, how many of the spans cover it with a character that the limit picks.
pub(super) fn coverage(
    spans: impl Iterator<Item = Span>,
    len: usize,
    characters: Option<Limit>,
    limits: &Limits,
) -> Result<BudgetVec<u32>> {
    let mut cover = BudgetVec::collect(repeat_n(0u32, len + 1), limits)?;
    if let Some(limit) = characters {
        for span in spans {
            limits.check_clock()?;
            for (index, count) in cover[span.range()].iter_mut().enumerate() {
                limits.check_clock_at(index)?;
                *count += u32::from(limit.picks(index, span.len()));
            }
        }
    } else {
        // Differences first, so that long overlapping spans cost no more than short ones.
        for (index, span) in spans.enumerate() {
            limits.check_clock_at(index)?;
            cover[span.start()] = cover[span.start()].wrapping_add(1);
            cover[span.end()] = cover[span.end()].wrapping_sub(1);
        }
        for index in 1..len {
            limits.check_clock_at(index)?;
            cover[index] = cover[index].wrapping_add(cover[index - 1]);
        }
    }
    cover.truncate(len);
    Ok(cover)
}

/// The same where the limit numbers only the units that are mapped, though it counts from the end by the full length.
fn coverage_of_mapped(scope: &Scope<'_>, limit: Limit, mapping: &Mapping) -> Result<BudgetVec<u32>> {
    let mut cover = BudgetVec::collect(repeat_n(0, scope.text.len()), scope.limits)?;
    for span in scope.matches.spans() {
        scope.limits.check_clock()?;
        let mut number = 0;
        for index in span.range() {
            scope.limits.check_clock_at(index)?;
            if mapping.map(scope.text.at(index)).is_some() {
                cover[index] += u32::from(limit.picks(number, span.len()));
                number += 1;
            }
        }
    }
    Ok(cover)
}

/// The state of `Y`, which repeats both sets and uses each place in the first once.
struct Cycle<'a> {
    sets: &'a Sets,
    /// For each unit, its places in one copy of the first set, and how many times it has been mapped.
    places: HashMap<u16, (Vec<usize>, usize)>,
    copies: usize,
}

impl<'a> Cycle<'a> {
    fn new(sets: &'a Sets, text: View<'_>, limits: &Limits) -> Result<Self> {
        let mut places: HashMap<u16, (Vec<usize>, usize)> = HashMap::default();
        for (index, unit) in sets.from.iter().enumerate() {
            limits.check_clock_at(index)?;
            unit.iter().for_each(|&unit| places.entry(unit).or_default().0.push(index));
        }
        let mut counts = Vec::new();
        for (index, unit) in text.iter().map(usize::from).enumerate() {
            limits.check_clock_at(index)?;
            counts.resize(counts.len().max(unit + 1), 0);
            counts[unit] += 1;
        }
        Ok(Self { sets, places, copies: counts.into_iter().max().unwrap_or(0) })
    }

    fn map(&mut self, unit: u16) -> Option<Option<u16>> {
        let (places, uses) = self.places.get_mut(&unit)?;
        let copy = Some(*uses / places.len()).filter(|&copy| copy < self.copies)?;
        let place = copy as u64 * self.sets.from.len() as u64 + places[*uses % places.len()] as u64;
        *uses += 1;
        Some(self.sets.to[(place % self.sets.to.len() as u64) as usize])
    }
}

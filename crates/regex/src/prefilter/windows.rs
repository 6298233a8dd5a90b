//! Narrows a search down to the stretches in which a match may start, by anchors, by length, and by a literal or a
//! [pivot].

use std::ops::Range;

use crate::ir::{Block, FirstSet, Ir, SetCache, Step, Summary};
use crate::limits::{Limits, Result, Shared};
use crate::literals::required_literal;
use crate::syntax::{Assertion, Direction};
use crate::text::{BLOCK, Unit};
use crate::tuning::Tuning;

use super::lead::{Lead, Reach};
use super::needle::Needle;
use super::pivot::{self, Pivot};
use super::scan_plan::Planner;
use super::{Prefilter, StartFilter};

/// Fewer starts than this are tried sooner than a literal is looked for.
const FEW_STARTS: usize = 16;
/// So many units are looked through in the time of a few attempts.
const NEAR: usize = 512;
/// Where what is required is so common that it rules out next to nothing, more and more starts are tried without a
/// look: up to four to the power of this.
const MOST_CROWDING: u32 = 6;
/// A scan cannot test the places near the ends of a text.
const SHORTEST_FOR_PIVOT: usize = 1024;
const FIRST_STRETCH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Nowhere,
    Start,
    SearchStart,
    /// At most this far from the end of the text.
    NearEnd(usize),
}

/// Something that every match contains.
#[derive(Debug)]
struct Required<P> {
    finder: P,
    lead: Reach,
}

#[derive(Debug)]
pub struct Windows {
    direction: Direction,
    anchor: Option<Anchor>,
    shortest: usize,
    required: Option<Box<Required<Needle>>>,
    /// It takes the literal's place in a long text, once the regex is hot enough to repay planning it.
    pivot: Shared<Required<Pivot>>,
    shortest_for_pivot: usize,
}

impl Windows {
    pub fn new(ir: &Ir) -> Self {
        let (root, direction) = (ir.root(), ir.root().direction);
        let shortest_for_pivot = if ir.tuning.contains(Tuning::EAGER_PIVOT) { 0 } else { SHORTEST_FOR_PIVOT };
        let none =
            Self { direction, anchor: None, shortest: 0, required: None, pivot: Shared::new(), shortest_for_pivot };
        if !ir.tuning.contains(Tuning::PREFILTER) {
            return none;
        }
        // Such as one with a literal that no text of this width holds.
        if root
            .steps
            .iter()
            .any(|step| Summary::of(step, direction, &ir.blocks).before(FirstSet::ALL) == FirstSet::NONE)
        {
            return Self { anchor: Some(Anchor::Nowhere), ..none };
        }
        let anchor = anchor(root, &ir.blocks);
        let literal = anchor.is_none().then(|| required_literal(ir));
        let required = literal.flatten().map(|(mut places, lead)| {
            if direction == Direction::Backward {
                places.reverse();
            }
            let lead = lead.iter().map(|step| Summary::of(step, direction, &ir.blocks)).fold(Lead::EMPTY, Lead::then);
            Box::new(Required { finder: Needle::new(places, ir.wide), lead: Reach::new(&lead, ir.wide) })
        });
        Self { anchor, shortest: root.summary.shortest, required, ..none }
    }

    /// Looks for a place in the pattern that is rarer in this text than its start.
    pub fn plan_pivot<U: Unit>(
        &self,
        ir: &Ir,
        filter: &StartFilter,
        text: &[U],
        limits: &Limits,
    ) -> Result<Option<&Pivot>> {
        let plan = || {
            let (planner, sets) = (Planner::new(text), &mut SetCache::default());
            let (base, _) = planner.for_starts(ir, filter, text, sets);
            let (finder, lead) = pivot::choose(ir, text, planner, sets, base, ir.tuning.contains(Tuning::EAGER_PIVOT))?;
            Some((finder.bytes(), Required { finder, lead: Reach::new(&lead, ir.wide) }))
        };
        // Planning takes longer than a search in such a text.
        if text.len() < 16 * self.shortest_for_pivot {
            return Ok(None);
        }
        Ok(self.pivot.obtain(limits, || Ok(plan()))?.map(|pivot| &pivot.finder))
    }

    pub fn has_planned_pivot(&self) -> bool {
        self.pivot.get().is_some() || self.pivot.is_impossible()
    }

    #[inline(always)]
    fn pivot(&self, text_len: usize) -> Option<&Required<Pivot>> {
        if text_len >= self.shortest_for_pivot { self.pivot.get() } else { None }
    }

    pub fn is_anchored(&self) -> bool {
        self.anchor.is_some()
    }

    /// Whether there is something to look for. A scan for starts finds a literal at a fixed offset by itself.
    #[inline(always)]
    pub fn are_narrow(&self, text_len: usize, is_scanned: bool) -> bool {
        let tells = |required: &Required<Needle>| {
            self.direction == Direction::Backward
                || required.lead.shortest < required.lead.longest
                || (!is_scanned && required.finder.places.len() > 1)
        };
        self.required.as_deref().is_some_and(tells) || self.pivot(text_len).is_some()
    }

    /// If what is looked for is a literal that every match consumes, the least that a match takes before it.
    pub fn before_literal(&self, text_len: usize) -> Option<usize> {
        match self.pivot(text_len) {
            Some(pivot) => matches!(pivot.finder, Pivot::Keywords(_)).then_some(pivot.lead.shortest),
            None => self.required.as_ref().map(|required| required.lead.shortest),
        }
    }

    /// Whether the text lacks the literal. It does not look at the clock.
    #[inline(always)]
    pub fn rules_out<U: Unit>(&self, text: &[U]) -> bool {
        self.required.as_ref().is_some_and(|required| required.finder.find(text, 0, text.len()).is_none())
    }

    /// Drops from `low..high` the starts that an anchor or the length of the text rules out.
    #[inline(always)]
    pub fn restrict(&self, low: usize, high: usize, len: usize, search_start: usize) -> (usize, usize) {
        let (low, high) = match self.anchor {
            None => (low, high),
            Some(Anchor::Nowhere) => (low, 0),
            Some(Anchor::Start) => (low, high.min(1)),
            Some(Anchor::SearchStart) => (low.max(search_start), high.min(search_start + 1)),
            Some(Anchor::NearEnd(distance)) => (low.max(len.saturating_sub(distance)), high),
        };
        match self.direction {
            Direction::Forward => (low, high.min((len + 1).saturating_sub(self.shortest))),
            Direction::Backward => (low.max(self.shortest), high.min(len + 1)),
        }
    }

    /// The first of the starts in `low..high`, in the pattern's direction, whose matches could contain what is required.
    ///
    /// `crowding` counts how many of the latest windows have left out next to nothing.
    #[inline]
    pub fn next<U: Unit>(
        &self,
        text: &[U],
        starts: Range<usize>,
        crowding: &mut u32,
        limits: &Limits,
    ) -> Result<Option<Range<usize>>> {
        match (self.pivot(text.len()), self.required.as_deref()) {
            // A few attempts can cost more than a look, unless the text goes on far beyond them.
            _ if starts.len() < FEW_STARTS && !(FEW_STARTS..NEAR).contains(&(text.len() - starts.start)) => {
                Ok(Some(starts))
            }
            (Some(pivot), _) => pivot.next(text, starts, crowding, limits),
            (_, Some(required)) if self.direction == Direction::Backward => {
                Ok(required.least_start_near(text, starts.end, limits)?.map(|start| start..starts.end))
            }
            (_, Some(required)) => required.next(text, starts, crowding, limits),
            (None, None) => Ok(Some(starts)),
        }
    }
}

impl<P> Required<P> {
    #[inline(always)]
    fn next<U: Unit>(
        &self,
        text: &[U],
        Range { start: low, end: high }: Range<usize>,
        crowding: &mut u32,
        limits: &Limits,
    ) -> Result<Option<Range<usize>>>
    where
        P: Prefilter<U>,
    {
        let places = low.saturating_add(self.lead.shortest)..high.saturating_add(self.lead.longest);
        let Some(found) = self.find(text, places, limits)? else { return Ok(None) };
        let start = self.lead.start(text, found, low);
        let is_crowded = start - low < FEW_STARTS && self.lead.shortest < self.lead.longest;
        *crowding = if is_crowded { *crowding + 1 } else { *crowding / 2 }.min(MOST_CROWDING);
        let end = high.min(found - self.lead.shortest + (1 << (2 * *crowding)));
        // Too little may stand before it. One start in vain then costs less than telling that case apart.
        Ok((start < high).then(|| start.min(end - 1)..end))
    }

    #[inline(always)]
    fn find<U: Unit>(&self, text: &[U], places: Range<usize>, limits: &Limits) -> Result<Option<usize>>
    where
        P: Prefilter<U>,
    {
        let (mut from, end) = (places.start, places.end.min(text.len() + 1));
        while from < end {
            let found = self.finder.find(text, from, end.min(from + BLOCK));
            if found.is_some() || end - from <= BLOCK {
                return Ok(found);
            }
            limits.check_clock()?;
            from += BLOCK;
        }
        Ok(None)
    }
}

impl Required<Needle> {
    /// For a pattern that runs backward, the lowest start that one of the last occurrences before `high` leaves open.
    /// The needle is only found forward, so this looks at ever longer stretches.
    fn least_start_near<U: Unit>(&self, text: &[U], high: usize, limits: &Limits) -> Result<Option<usize>> {
        let text = &text[..(high - 1).saturating_sub(self.lead.shortest)];
        let mut stretch = FIRST_STRETCH;
        loop {
            let from = text.len().saturating_sub(stretch);
            match self.find(text, from..text.len(), limits)? {
                None if from > 0 => stretch = stretch.saturating_mul(4),
                found => return Ok(found.map(|found| found + self.finder.places.len() + self.lead.shortest)),
            }
        }
    }
}

fn anchor(root: &Block, blocks: &[Block]) -> Option<Anchor> {
    let is_end = |step: &Step| matches!(step, Step::Assert(Assertion::End | Assertion::EndOrFinalLf));
    let (prelude, forward) = (root.prelude(blocks), root.direction == Direction::Forward);
    if prelude.iter().any(|step| matches!(step, Step::Assert(Assertion::SearchStart))) {
        Some(Anchor::SearchStart)
    } else if forward && root.behind(blocks).is_within(FirstSet::EDGE) {
        Some(Anchor::Start)
    } else if prelude.iter().any(is_end) {
        Some(Anchor::NearEnd(1))
    } else if forward && root.steps.iter().any(is_end) {
        root.summary.longest.checked_add(1).map(Anchor::NearEnd)
    } else {
        None
    }
}

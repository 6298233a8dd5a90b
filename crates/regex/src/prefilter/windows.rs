//! Narrows a search down to the stretches in which a match may start, by anchors, by length and by a literal.

use std::ops::Range;

use crate::ir::{Block, CharSet, FirstSet, Ir, Step, Summary};
use crate::limits::{Limits, Result};
use crate::literals::required_literal;
use crate::program::Scanner;
use crate::syntax::{Assertion, Direction};
use crate::text::{BLOCK, Unit};
use crate::tuning::Tuning;

use super::Prefilter;
use super::needle::Needle;

/// Fewer starts than this are tried sooner than a literal is looked for.
const FEW_STARTS: usize = 16;
/// Where the literal is so common that it rules out next to nothing, this many starts are tried without a look.
const BLIND_STARTS: usize = 2048;
const FIRST_STRETCH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Nowhere,
    Start,
    SearchStart,
    /// At most this far from the end of the text.
    NearEnd(usize),
}

/// A literal that every match contains.
#[derive(Debug)]
struct Required {
    needle: Needle,
    /// What a match consumes before the literal.
    lead: Scanner,
    shortest_lead: usize,
    longest_lead: usize,
}

#[derive(Debug)]
pub struct Windows {
    direction: Direction,
    anchor: Option<Anchor>,
    shortest: usize,
    required: Option<Box<Required>>,
}

impl Windows {
    pub fn new(ir: &Ir) -> Self {
        let (root, direction) = (ir.root(), ir.root().direction);
        if !ir.tuning.contains(Tuning::PREFILTER) {
            return Self { direction, anchor: None, shortest: 0, required: None };
        }
        // Such as one with a literal that no text of this width holds.
        if root
            .steps
            .iter()
            .any(|step| Summary::of(step, direction, &ir.blocks).before(FirstSet::ALL) == FirstSet::NONE)
        {
            return Self { direction, anchor: Some(Anchor::Nowhere), shortest: 0, required: None };
        }
        let anchor = anchor(root, &ir.blocks);
        let literal = anchor.is_none().then(|| required_literal(ir));
        let required = literal.flatten().map(|(mut places, lead)| {
            if direction == Direction::Backward {
                places.reverse();
            }
            let Summary { uses, shortest, longest, .. } = Summary::of_steps(lead, direction, &ir.blocks);
            let (needle, lead) = (Needle::new(places, ir.wide), Scanner::new(&CharSet::covering(uses), ir.wide));
            Box::new(Required { needle, lead, shortest_lead: shortest, longest_lead: longest })
        });
        Self { direction, anchor, shortest: root.summary.shortest, required }
    }

    pub fn is_anchored(&self) -> bool {
        self.anchor.is_some()
    }

    /// Whether there is a literal to look for that tells more than native code's tests around a start can.
    #[inline]
    pub fn has_floating_literal(&self) -> bool {
        let is_backward = self.direction == Direction::Backward;
        self.required.as_ref().is_some_and(|required| is_backward || required.shortest_lead < required.longest_lead)
    }

    #[inline]
    pub fn has_literal(&self) -> bool {
        self.required.as_ref().is_some_and(|required| required.needle.places.len() > 1) || self.has_floating_literal()
    }

    /// Whether the text lacks the literal. It does not look at the clock.
    #[inline(always)]
    pub fn rules_out<U: Unit>(&self, text: &[U]) -> bool {
        self.required.as_ref().is_some_and(|required| required.needle.find(text, 0, text.len()).is_none())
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

    /// The first of the starts in `low..high`, in the pattern's direction, whose matches could contain the literal.
    #[inline]
    pub fn next<U: Unit>(&self, text: &[U], low: usize, high: usize, limits: &Limits) -> Result<Option<Range<usize>>> {
        let Some(required) = self.required.as_deref().filter(|_| high - low >= FEW_STARTS) else {
            return Ok(Some(low..high));
        };
        if self.direction == Direction::Backward {
            return Ok(required.least_start_near(text, high, limits)?.map(|start| start..high));
        }
        let reach = (high - 1).saturating_add(required.longest_lead).saturating_add(required.needle.places.len());
        let text = &text[..reach.min(text.len())];
        let Some(found) = required.find(text, low.saturating_add(required.shortest_lead), limits)? else {
            return Ok(None);
        };
        let lead = required.longest_lead.min(found - low);
        let start = found - if lead == 0 { 0 } else { required.lead.count(text, found, Direction::Backward, lead) };
        let is_common = start - low < FEW_STARTS && required.shortest_lead < required.longest_lead;
        let end = high.min(found - required.shortest_lead + if is_common { BLIND_STARTS } else { 1 });
        // Too little may stand before the literal. One start in vain then costs less than telling that case apart.
        Ok((start < high).then(|| start.min(end - 1)..end))
    }
}

impl Required {
    /// For a pattern that runs backward, the lowest start that one of the last occurrences before `high` leaves open.
    /// The needle is only found forward, so this looks at ever longer stretches.
    fn least_start_near<U: Unit>(&self, text: &[U], high: usize, limits: &Limits) -> Result<Option<usize>> {
        let text = &text[..(high - 1).saturating_sub(self.shortest_lead)];
        let mut stretch = FIRST_STRETCH;
        loop {
            let from = text.len().saturating_sub(stretch);
            match self.find(text, from, limits)? {
                None if from > 0 => stretch = stretch.saturating_mul(4),
                found => return Ok(found.map(|found| found + self.needle.places.len() + self.shortest_lead)),
            }
        }
    }

    #[inline(always)]
    fn find<U: Unit>(&self, text: &[U], mut from: usize, limits: &Limits) -> Result<Option<usize>> {
        loop {
            let found = self.needle.find(text, from, from.saturating_add(BLOCK));
            if found.is_some() || text.len().saturating_sub(from) <= BLOCK {
                return Ok(found);
            }
            limits.check_clock()?;
            from += BLOCK;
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

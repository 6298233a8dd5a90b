//! The positions at which a regex may match. Everywhere else an attempt has failed, and no edit has come near since.

use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Exceeded, Limits};
use crate::regex::Regex;
use crate::regex::locality::{Offsets, Window};
use crate::text::{Rope, Span, View};

use super::edits::{Edit, Edits};

/// Trying this many more positions costs less than starting another search.
const CLOSE: u32 = 6;
/// From this width of a window on, it pays to ask where exactly an edit matters.
const WIDE_WINDOW: usize = 24;
/// A long stretch is searched in parts, which start short in case only the first few matches are wanted.
const FIRST_PART: usize = 64;
const LONGEST_PART: usize = 16 << 10;

/// Some positions to try, and as much of the text as attempts from there can read.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: View<'a>,
    /// Where `text` starts in the whole.
    pub offset: usize,
    /// The positions, within `text`. The last may be its end.
    pub starts: Span,
}

/// What searching and keeping track have cost.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub searches: usize,
    pub units: usize,
    /// Entries of lists that were brought up to date, and units of runs that were passed one by one.
    pub entries: usize,
}

pub struct Candidates<'p> {
    /// `None` where each unit is looked at on its own.
    regex: Option<(&'p Regex, &'p Window)>,
    /// In order, and disjoint.
    starts: BudgetVec<Span>,
    spare: BudgetVec<Span>,
    /// For a unit that became another, the offsets at which the regex can tell.
    telling: HashMap<(u16, u16), Vec<Offsets>>,
}

impl<'p> Candidates<'p> {
    pub fn new(regex: Option<(&'p Regex, &'p Window)>) -> Self {
        Self { regex, starts: BudgetVec::default(), spare: BudgetVec::default(), telling: HashMap::default() }
    }

    pub fn starts_with_literal(&self) -> bool {
        self.regex.is_some_and(|(_, window)| window.starts_with_literal)
    }

    pub fn include_all(&mut self, text: &Rope, limits: &Limits) -> Result<(), Exceeded> {
        self.starts.push(Span::new(0, text.len() + 1), limits)
    }

    /// Hands the candidates to `search`, from left to right, and forgets those that it does not push back.
    ///
    /// It answers with where to go on, or with where it has stopped. All its positions are in the whole text.
    #[inline(always)]
    pub fn search(
        &mut self,
        text: &mut Rope,
        work: &mut Work,
        limits: &Limits,
        mut search: impl FnMut(Part<'_>, &mut BudgetVec<Span>) -> Result<ControlFlow<usize, usize>>,
    ) -> Result<()> {
        std::mem::swap(&mut self.starts, &mut self.spare);
        self.starts.clear();
        let (window, len) = (self.regex.map(|(_, window)| window), text.len());
        let (mut from, mut part_len, mut previous) = (0, FIRST_PART, Span::default());
        for (index, stretch) in self.spare.iter().enumerate() {
            from = from.max(stretch.start());
            while from < stretch.end() {
                // Within one long run every window is the whole run, which must not be read for each few starts.
                let is_in_run = from < previous.end() && window.is_some_and(Window::has_runs);
                let end =
                    if is_in_run { (from + previous.len()).min(len + 1) } else { stretch.end().min(from + part_len) };
                let left = reach_left(window, text, Span::new(0, from), |window| window.behind, work);
                previous =
                    Span::new(left, reach_right(window, text, Span::new(end - 1, len), |window| window.ahead, work));
                (work.searches, work.units) = (work.searches + 1, work.units + end - from);
                part_len = LONGEST_PART.min(2 * part_len);
                let part = Part {
                    text: text.part(previous, limits)?,
                    offset: left,
                    starts: Span::new(from - left, end - left),
                };
                match search(part, &mut self.starts)? {
                    ControlFlow::Continue(next) => from = next.max(end),
                    ControlFlow::Break(next) => {
                        let later = self.spare[index..].iter().filter(|stretch| stretch.end() > next);
                        work.entries += self.spare.len() - index;
                        let unsearched = later.map(|stretch| Span::new(stretch.start().max(next), stretch.end()));
                        return Ok(self.starts.extend(unsearched, limits)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// Moves the candidates along with edits that have been made to the text, and adds those near the edits.
    pub fn follow(&mut self, edits: &Edits, text: &mut Rope, work: &mut Work, limits: &Limits) -> Result<(), Exceeded> {
        if edits.moves_text {
            shift(&mut self.starts, edits.list());
        }
        let (window, list) = (self.regex.map(|(_, window)| window), edits.list());
        let wide = self.regex.filter(|(_, window)| !window.has_runs() && window.behind + window.ahead >= WIDE_WINDOW);
        for (index, edit) in list.iter().enumerate() {
            if let Some((regex, window)) = wide
                && edit.old.len() == edit.new.len()
                && edit.new.len() <= WIDE_WINDOW
            {
                let changes = edits.removed(edit).iter().zip(edits.inserted(edit).iter());
                for (position, (old, new)) in
                    (i64::from(edit.new.start)..).zip(changes).filter(|(_, (old, new))| old != new)
                {
                    let clamp = |position: i64| position.clamp(0, text.len() as i64 + 1) as usize;
                    let offsets = self
                        .telling
                        .entry((old, new))
                        .or_insert_with(|| window.offsets_that_tell(&regex.pattern, old, new));
                    let starts = offsets
                        .iter()
                        .map(|at| Span::new(clamp(position - at.end()), clamp(position - at.start() + 1)));
                    self.starts.extend(starts.filter(|starts| !starts.is_empty()), limits)?;
                }
                continue;
            }
            // Beyond a neighbouring edit, the neighbour's own candidates reach farther.
            let floor = list.get(index.wrapping_sub(1)).filter(|_| wide.is_none()).map_or(0, |before| before.new.end());
            let ceiling = list.get(index + 1).filter(|_| wide.is_none()).map_or(text.len(), |after| after.new.start());
            let first = reach_left(window, text, Span::new(floor, edit.new.start()), |window| window.ahead, work);
            let last = reach_right(window, text, Span::new(edit.new.end(), ceiling), |window| window.behind, work);
            self.starts.push(Span::new(first, last + 1), limits)?;
        }
        if self.telling.len() > 1 << 10 {
            self.telling.clear();
        }
        work.entries += self.starts.len();
        merge(&mut self.starts);
        Ok(())
    }
}

/// The position that lies a distance before the end of a span, as the window measures distances, or else its start.
#[inline(always)]
fn reach_left(
    window: Option<&Window>,
    text: &mut Rope,
    span: Span,
    distance: fn(&Window) -> usize,
    work: &mut Work,
) -> usize {
    match window {
        Some(window) if window.has_runs() => {
            let position = text.skip_left(span, distance(window), |unit| window.counts(unit));
            work.entries += span.end() - position;
            position
        }
        _ => span.end() - window.map_or(0, distance).min(span.len()),
    }
}

#[inline(always)]
fn reach_right(
    window: Option<&Window>,
    text: &mut Rope,
    span: Span,
    distance: fn(&Window) -> usize,
    work: &mut Work,
) -> usize {
    match window {
        Some(window) if window.has_runs() => {
            let position = text.skip_right(span, distance(window), |unit| window.counts(unit));
            work.entries += position - span.start();
            position
        }
        _ => span.start() + window.map_or(1, distance).min(span.len()),
    }
}

/// A position inside an edit may land anywhere in it, since all of an edit that moves the text becomes candidates.
#[inline]
fn shift(starts: &mut [Span], mut edits: &[Edit]) {
    let mut passed = (0, 0);
    let mut moved = |position: u32| {
        while let [edit, later @ ..] = edits
            && edit.old.end <= position
        {
            (edits, passed) = (later, (edit.old.end, edit.new.end));
        }
        (position - passed.0 + passed.1).min(edits.first().map_or(u32::MAX, |edit| edit.new.end))
    };
    for span in starts {
        *span = Span { start: moved(span.start), end: moved(span.end - 1) + 1 };
    }
}

/// Sorts the spans, and joins those that overlap or are close.
#[inline]
fn merge(spans: &mut BudgetVec<Span>) {
    spans.sort_unstable_by_key(|span| span.start);
    let mut last = 0;
    for index in 1..spans.len() {
        if spans[index].start <= spans[last].end + CLOSE {
            spans[last].end = spans[last].end.max(spans[index].end);
        } else {
            last += 1;
            spans[last] = spans[index];
        }
    }
    spans.truncate(last + 1);
}

//! The positions at which a regex may match. Everywhere else an attempt has failed, and no edit has come near since.
//!
//! They are counted from where the regex begins its scan, which under `r` is the end of the text. So what lies before an
//! edit, in the order of the scan, never has to be moved.

use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::diagnostic::Result;
use crate::limits::{BudgetVec, Exceeded, Limits};
use crate::regex::locality::{Offsets, Window};
use crate::regex::{Direction, Regex, Scratch, Searcher};
use crate::text::{Rope, Span, View, with_units};

use super::edits::Edits;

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
    is_backward: bool,
    /// No attempt from before here can see an edit that was made since this was last reset.
    pub unchanged_before: usize,
    /// For a unit that became another, the offsets at which the regex can tell.
    telling: HashMap<(u16, u16), Vec<Offsets>>,
}

impl<'p> Candidates<'p> {
    pub fn new(regex: Option<(&'p Regex, &'p Window)>) -> Self {
        let is_backward = regex.is_some_and(|(regex, _)| regex.pattern.direction == Direction::Backward);
        let (starts, spare, telling) = Default::default();
        Self { regex, starts, spare, is_backward, unchanged_before: 0, telling }
    }

    /// Turns a stretch of a text of this length from the order of the scan into that of the text, or back.
    #[inline(always)]
    pub fn turned(&self, span: Span, len: usize) -> Span {
        if self.is_backward { mirrored(span, len) } else { span }
    }

    /// Forgets them all, and tells what they were.
    pub fn take(&mut self) -> &[Span] {
        std::mem::swap(&mut self.starts, &mut self.spare);
        self.starts.clear();
        &self.spare
    }

    /// It has to lie after all the others.
    pub fn keep(&mut self, starts: Span, limits: &Limits) -> Result<(), Exceeded> {
        self.starts.push(starts, limits)
    }

    /// As much of the text as attempts from these starts, in the order of the scan, can read.
    pub fn part<'t>(&self, starts: Span, text: &'t mut Rope, work: &mut Work, limits: &Limits) -> Result<Part<'t>> {
        let (window, len) = (self.regex.map(|(_, window)| window), text.len());
        let starts = self.turned(starts, len + 1);
        let left = reach_left(window, text, Span::new(0, starts.start()), |window| window.behind, work);
        let right = reach_right(window, text, Span::new(starts.end() - 1, len), |window| window.ahead, work);
        let starts = Span::new(starts.start() - left, starts.end() - left);
        work.searches += 1;
        Ok(Part { text: text.part(Span::new(left, right), limits)?, offset: left, starts })
    }

    /// The first match from `from` on, in the order of the scan. The candidates that fail on the way are forgotten.
    pub fn next_match(
        &mut self,
        from: usize,
        text: &mut Rope,
        work: &mut Work,
        scratch: &mut Scratch,
        limits: &Limits,
    ) -> Result<Option<Span>> {
        let (len, mut part_len) = (text.len(), FIRST_PART);
        let mut index = self.starts.partition_point(|stretch| stretch.end() <= from);
        while let (Some(&stretch), Some((regex, window))) = (self.starts.get(index), self.regex) {
            let low = from.max(stretch.start());
            let high = stretch.end().min(low + part_len);
            let Part { text, offset, starts } = self.part(Span::new(low, high), text, work, limits)?;
            // Within one long run every window is the whole run, which must not be read for each few starts.
            part_len = LONGEST_PART.min(2 * part_len).max(if window.has_runs() { text.len() } else { 0 });
            let (first, end) = (starts.start(), starts.end());
            let found =
                with_units!(text, |units| Searcher::new(regex, units, scratch).find_among(first, end, first, scratch))?;
            let found = found.map(|span| self.turned(span.shifted(offset), len));
            let (before, after) =
                (Span::new(stretch.start(), low), Span::new(found.map_or(high, Span::start), stretch.end()));
            work.units += after.start() - low + (self.starts.len() - index) / CLOSE as usize;
            match (before.is_empty(), after.is_empty()) {
                _ if after.start() == low => {}
                (true, true) => _ = self.starts.remove(index),
                (true, false) => self.starts[index] = after,
                (false, is_last) => {
                    self.starts[index] = before;
                    index += 1;
                    if !is_last {
                        self.starts.insert(index, after, limits)?;
                    }
                }
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    pub fn starts_with_literal(&self) -> bool {
        self.regex.is_some_and(|(_, window)| window.starts_with_literal)
    }

    pub fn include_all(&mut self, text: &Rope, limits: &Limits) -> Result<(), Exceeded> {
        self.starts.push(Span::new(0, text.len() + 1), limits)
    }

    /// Hands the candidates of a forward scan to `search`, and forgets those that it does not push back.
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
    #[inline(always)]
    pub fn follow(&mut self, edits: &Edits, text: &mut Rope, work: &mut Work, limits: &Limits) -> Result<(), Exceeded> {
        let (window, list, len) = (self.regex.map(|(_, window)| window), edits.list(), text.len());
        let (Some(first), Some(last)) = (list.first(), list.last()) else { return Ok(()) };
        let edited = self.turned(Span { start: first.new.start, end: last.new.end }, len).start();
        if edits.moves_text {
            let unmoved = count_before(&self.starts, edited + 1);
            let (moved, old_len) = (&mut self.starts[unmoved..], len + last.old.end() - last.new.end());
            if self.is_backward {
                shift(
                    moved,
                    list.iter().rev().map(|edit| (mirrored(edit.old, old_len).end, mirrored(edit.new, len).end)),
                );
            } else {
                shift(moved, list.iter().map(|edit| (edit.old.end, edit.new.end)));
            }
        }
        let earlier = self.starts.len();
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
        let mut lowest = edited;
        for index in earlier..self.starts.len() {
            self.starts[index] = self.turned(self.starts[index], len + 1);
            lowest = lowest.min(self.starts[index].start());
        }
        self.unchanged_before = self.unchanged_before.min(lowest);
        let untouched = count_before(&self.starts[..earlier], lowest.saturating_sub(CLOSE as usize));
        work.entries += self.starts.len() - untouched;
        merge(&mut self.starts, untouched);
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

/// How many of the first stretches end before this position, or none if they are too few to be worth leaving out.
#[inline(always)]
fn count_before(starts: &[Span], position: usize) -> usize {
    if starts.len() < 4 { 0 } else { starts.partition_point(|stretch| stretch.end() < position) }
}

#[inline(always)]
fn mirrored(span: Span, len: usize) -> Span {
    Span::new(len - span.end(), len - span.start())
}

/// An edit is given by where it ended, and where it ends now.
///
/// A position inside an edit may land anywhere in it, since all of an edit that moves the text becomes candidates.
#[inline(always)]
fn shift(starts: &mut [Span], mut edits: impl Iterator<Item = (u32, u32)>) {
    let (mut passed, mut next) = ((0, 0), edits.next());
    let mut moved = |position: u32| {
        while let Some(edit) = next.filter(|edit| edit.0 <= position) {
            (passed, next) = (edit, edits.next());
        }
        (position - passed.0 + passed.1).min(next.map_or(u32::MAX, |edit| edit.1))
    };
    for span in starts {
        *span = Span { start: moved(span.start), end: moved(span.end - 1) + 1 };
    }
}

/// Sorts the spans from this index on, and joins those that overlap or are close.
#[inline]
fn merge(spans: &mut BudgetVec<Span>, mut last: usize) {
    spans[last..].sort_unstable_by_key(|span| span.start);
    for index in last + 1..spans.len() {
        if spans[index].start <= spans[last].end + CLOSE {
            spans[last].end = spans[last].end.max(spans[index].end);
        } else {
            last += 1;
            spans[last] = spans[index];
        }
    }
    spans.truncate(last + 1);
}

//! Stages whose pattern has a [`FixedWidth`], on narrow texts: they test and rewrite whole blocks of positions at once,
//! in loops without branches that the compiler turns into vector code.

use crate::analysis::conduct::Twists;
use crate::compile::{Piece, Rule};
use crate::diagnostic::Result;
use crate::limits::Store;
use crate::regex::locality::FixedWidth;
use crate::run::FastPaths;
use crate::text::{Buffer, View, vectorised};

use super::Job;

/// The marks for this many starts stay in the first cache.
const BLOCK: usize = 1024;
/// With fewer matches than one in so many bytes, a search that skips ahead is quicker.
const SPARSE: usize = 128;
/// From this length on, a block from the middle of the text is tested to find that out.
const SAMPLED_TEXT: usize = 16 * BLOCK;

/// Where a byte of a replacement comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Literal(u8),
    /// This place in the match.
    Place(usize),
}

impl<'a> Job<'a> {
    #[inline]
    fn fixed_width(&self) -> Option<(&'a [u8], &'a Rule, &'a FixedWidth)> {
        let (View::Narrow(text), [rule]) = (self.text, &self.prepared.rules[..]) else { return None };
        let is_worthwhile =
            text.len() >= self.state.settings.thresholds.vector_len && self.state.allows(FastPaths::VECTORS);
        if !is_worthwhile || !self.may_skip_matches || !self.prepared.conduct.is_plain_but(Twists::SWAPS) {
            return None;
        }
        let pattern = rule.regex.fixed_width()?;
        let is_sparse = || mark(&text[text.len() / 2..], pattern, &mut [0; BLOCK]) < BLOCK / SPARSE;
        (text.len() < SAMPLED_TEXT || !is_sparse()).then_some((text, rule, pattern))
    }

    /// The number of matches, unless they have to be found one by one.
    #[inline]
    pub(super) fn count_by_vectors(&mut self) -> Result<Option<usize>> {
        let Some((text, _, pattern)) = self.fixed_width() else { return Ok(None) };
        self.mark_blocks(text, pattern, |_, _| {}).map(Some)
    }

    /// The result of `R`, if each replacement is as long as its match. Within that, `None` if nothing matched.
    #[inline]
    pub(super) fn replace_by_vectors(&mut self) -> Result<Option<Option<Buffer>>> {
        let Some((text, rule, pattern)) = self.fixed_width() else { return Ok(None) };
        let Some(origins) = origins(rule, pattern) else { return Ok(None) };
        let mut result = self.state.buffer();
        result.try_append(View::Narrow(text), &self.state.limits)?;
        let Buffer::Narrow(out) = &mut result else { return Ok(None) };
        let count = self.mark_blocks(
            text,
            pattern,
            #[inline(always)]
            |start, marks| {
                for (place, &origin) in origins.iter().enumerate() {
                    let targets = out[start + place..].iter_mut().zip(marks);
                    match origin {
                        Origin::Literal(new) => targets.for_each(|(byte, mark)| *byte ^= (*byte ^ new) & mark),
                        Origin::Place(from) if from == place => {}
                        Origin::Place(from) => targets
                            .zip(&text[start + from..])
                            .for_each(|((byte, mark), new)| *byte ^= (*byte ^ new) & mark),
                    }
                }
            },
        )?;
        Ok(Some((count > 0).then_some(result)))
    }

    /// Hands each block with a match to `take`: its first start, and for each start 255 if a match begins there.
    fn mark_blocks(&mut self, text: &[u8], pattern: &FixedWidth, mut take: impl FnMut(usize, &[u8])) -> Result<usize> {
        let starts = (text.len() + 1).saturating_sub(pattern.sets.len());
        let (mut marks, mut count) = ([0; BLOCK], 0);
        for (index, start) in (0..starts).step_by(BLOCK).enumerate() {
            self.state.limits.check_clock_at(index)?;
            let marks = &mut marks[..BLOCK.min(starts - start)];
            vectorised(
                #[inline(always)]
                || {
                    if let found @ 1.. = mark(&text[start..], pattern, marks) {
                        count += found;
                        take(start, marks);
                    }
                },
            );
        }
        self.state.matches_found += count as u64;
        self.state.note_if(count > 0, FastPaths::VECTORS);
        self.state.limits.check_size(Store::Matches, count)?;
        Ok(count)
    }
}

/// Sets the marks to 255 for the first starts of the text at which a match begins, and counts those.
#[inline(always)]
fn mark(text: &[u8], pattern: &FixedWidth, marks: &mut [u8]) -> usize {
    marks.fill(u8::MAX);
    for (place, ranges) in pattern.sets.iter().enumerate() {
        let within = |range: &std::ops::RangeInclusive<u8>| {
            let (low, width) = (*range.start(), range.end() - range.start());
            text[place..].iter().map(move |byte| if byte.wrapping_sub(low) <= width { u8::MAX } else { 0 })
        };
        let is_any_left = if let [only] = &ranges[..] {
            keep_marks(marks, within(only))
        } else {
            let mut in_set = [0; BLOCK];
            for range in ranges {
                in_set.iter_mut().zip(within(range)).for_each(|(any, is_in)| *any |= is_in);
            }
            keep_marks(marks, in_set.iter().copied())
        };
        if !is_any_left {
            return 0;
        }
    }
    bytecount::count(marks, u8::MAX)
}

/// Whether any mark is left.
#[inline(always)]
fn keep_marks(marks: &mut [u8], kept: impl Iterator<Item = u8>) -> bool {
    let mut any = 0;
    for (mark, keep) in marks.iter_mut().zip(kept) {
        *mark &= keep;
        any |= *mark;
    }
    any != 0
}

fn origins(rule: &Rule, pattern: &FixedWidth) -> Option<Vec<Origin>> {
    let (width, mut origins) = (pattern.sets.len(), Vec::new());
    for piece in rule.template.pieces.get(..).filter(|pieces| pieces.len() <= width)? {
        match piece {
            Piece::Literal(Buffer::Narrow(bytes)) if bytes.len() <= width => {
                origins.extend(bytes.iter().copied().map(Origin::Literal))
            }
            Piece::Match => origins.extend((0..width).map(Origin::Place)),
            Piece::Group { column, .. } => {
                let slot = rule.regex.pattern.groups.slot(&rule.template.columns[*column].0)?;
                origins.extend(pattern.group(slot)?.map(Origin::Place));
            }
            _ => return None,
        }
    }
    Some(origins).filter(|origins| origins.len() == width)
}

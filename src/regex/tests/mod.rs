mod agreement;
mod conformance;

use std::time::Duration;

use crate::limits::Limits;
use crate::text::{Span, View, with_units};

use super::{Direction, Records, Regex, Scratch, Searcher};

/// The first matches by .NET's rule for the next one, and their recorded columns.
fn matches(regex: &Regex, text: View<'_>, most: usize) -> Option<(Vec<Span>, Records)> {
    matches_within(None, regex, text, most)
}

/// `None` if the search does not end in time.
fn matches_within(
    timeout: Option<Duration>,
    regex: &Regex,
    text: View<'_>,
    most: usize,
) -> Option<(Vec<Span>, Records)> {
    let mut scratch = Scratch::new(Limits::start(timeout, 1 << 24));
    let forward = regex.pattern.direction == Direction::Forward;
    let (mut spans, mut records) = (Vec::new(), Records::default());
    let mut search_start = if forward { 0 } else { text.len() };
    let mut from = search_start;
    with_units!(text, |units| {
        let mut searcher = Searcher::new(regex, units, &mut scratch);
        while spans.len() < most
            && from <= text.len()
            && let Some(span) = searcher.find(from, search_start, &mut scratch).ok()?
        {
            searcher.record(&scratch, &mut records);
            spans.push(span);
            search_start = if forward { span.end() } else { span.start() };
            from = search_start.wrapping_add_signed(isize::from(span.is_empty()) * if forward { 1 } else { -1 });
        }
    });
    Some((spans, records))
}

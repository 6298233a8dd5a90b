//! Quoting source text in messages.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::text::{LF, Span, scan};

use super::{printable, printable_units};

/// How much of a long line is shown before, of, and after the underlined part.
const CONTEXT: usize = 36;

/// A line of source, made safe to print, with a part underlined.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: usize,
    pub column: usize,
    text: String,
    underlined: Range<usize>,
}

/// Finds any number of places in one source, each without a scan.
pub struct Locator<'a> {
    source: &'a [u16],
    lines: Vec<Span>,
    /// Where each surrogate pair ends, since a pair is one column.
    pair_ends: Vec<usize>,
}

impl<'a> Locator<'a> {
    pub fn new(source: &'a [u16]) -> Self {
        let is_pair = |&end: &usize| matches!(source[end - 2..end], [0xD800..0xDC00, 0xDC00..0xE000]);
        Self { source, lines: scan::lines(source).collect(), pair_ends: (2..=source.len()).filter(is_pair).collect() }
    }

    /// The line and column, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.lines.partition_point(|line| line.start() <= offset);
        let line_start = self.lines[line - 1].start();
        let pairs_before = |offset| self.pair_ends.partition_point(|&end| end <= offset);
        (line, 1 + offset - line_start - (pairs_before(offset) - pairs_before(line_start)))
    }

    pub fn text(&self, span: Span) -> &'a [u16] {
        &self.source[span.range()]
    }

    /// The span, widened if it ends or starts in the middle of a surrogate pair.
    pub fn whole_characters(&self, span: Span) -> Span {
        let splits = |offset: usize| usize::from(self.pair_ends.binary_search(&(offset + 1)).is_ok());
        Span::new(span.start() - splits(span.start()), span.end() + splits(span.end()))
    }

    pub fn excerpt(&self, span: Span) -> Excerpt {
        let start = span.start().min(self.source.len());
        let position = self.position(start);
        Excerpt::cut(self.source, self.lines[position.0 - 1], Span::new(start, span.end()), position)
    }
}

impl Excerpt {
    pub fn new(source: &[u16], span: Span) -> Self {
        let start = span.start().min(source.len());
        let around = scan::line_around(source, start);
        let line = 1 + source[..start].iter().filter(|&&unit| unit == LF).count();
        let column = 1 + char::decode_utf16(source[around.start()..start].iter().copied()).count();
        Self::cut(source, around, Span::new(start, span.end()), (line, column))
    }

    fn cut(source: &[u16], around: Span, span: Span, (line, column): (usize, usize)) -> Self {
        let (start, line_start, line_end) = (span.start(), around.start(), around.end());
        let line_end =
            line_end - usize::from(source[start..line_end].ends_with(&[b'\r'.into()]) && line_end < source.len());
        let end = span.end().clamp(start, line_end).min(start + 2 * CONTEXT);
        let (first, last) = (line_start.max(start.saturating_sub(CONTEXT)), line_end.min(end + CONTEXT));

        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        let mut text = format!("{}{}", ellipsis(first > line_start), printable_units(&source[first..start]));
        let underline_start = text.len();
        text += &printable_units(&source[start..end]);
        let underlined = underline_start..text.len();
        text += &printable_units(&source[end..last]);
        text += ellipsis(last < line_end);
        Self { line, column, text, underlined }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// Lays out a message. Each place is an excerpt, the name of its file, and a label for the underline.
pub fn render(
    severity: Severity,
    message: &str,
    places: &[(&Excerpt, &str, &str)],
    [note, help]: [Option<&str>; 2],
    colour: bool,
) -> String {
    let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(message));
    for &(excerpt, name, label) in places {
        let underline =
            AnnotationKind::Primary.span(excerpt.underlined.clone()).label((!label.is_empty()).then_some(label));
        // The origin is given apart from the snippet, whose columns are off where the line is cut or escaped.
        let origin = Origin::path(printable(name)).line(excerpt.line).char_column(excerpt.column);
        group = group
            .element(origin)
            .element(Snippet::source(&excerpt.text).line_start(excerpt.line).annotation(underline));
    }
    let group = group.elements(note.map(|note| Level::NOTE.message(note)));
    let group = group.elements(help.map(|help| Level::HELP.message(help)));
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(usize::from(u16::MAX)).render(&[group]);
    // A snippet without a path of its own gets an empty heading.
    let is_empty_heading = |line: &str| line.trim_end_matches("\x1b[0m").ends_with("::: ") && !line.contains('|');
    rendered.split('\n').filter(|line| !is_empty_heading(line)).collect::<Vec<_>>().join("\n")
}

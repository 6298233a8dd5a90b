//! A document's text. The library counts UTF-16 units from its start, and the protocol from the start of a line.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Position, TextEdit};

pub struct Text {
    /// Without a byte order mark, as the library has it.
    pub units: Vec<u16>,
    /// Without their line ends. As in Retina and in Neovim, a CR on its own is none.
    pub lines: Vec<Range<usize>>,
    /// The columns that a byte order mark takes.
    mark: usize,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let unmarked = text.strip_prefix('\u{feff}');
        let units: Vec<u16> = unmarked.unwrap_or(text).encode_utf16().collect();
        let mut start = 0;
        let place = |line: &[u16]| {
            let end = start + line.len();
            let has_crlf = end < units.len() && line.ends_with(&[b'\r'.into()]);
            std::mem::replace(&mut start, end + 1)..end - usize::from(has_crlf)
        };
        let lines = units.split(|&unit| unit == u16::from(b'\n')).map(place).collect();
        Self { units, lines, mark: unmarked.is_some().into() }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let column = offset.min(self.lines[line].end) - self.lines[line].start;
        Position { line: line as u32, character: (column + self.margin(line)) as u32 }
    }

    /// A position beyond its line or the text means the end of that.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.get(position.line as usize) else { return self.units.len() };
        line.start + (position.character as usize).saturating_sub(self.margin(position.line as usize)).min(line.len())
    }

    fn margin(&self, line: usize) -> usize {
        if line == 0 { self.mark } else { 0 }
    }

    pub fn range(&self, range: &Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn edit(&self, range: &Range<usize>, replacement: &str) -> TextEdit {
        TextEdit { range: self.range(range), new_text: replacement.to_owned() }
    }

    /// What ends the first line.
    pub fn line_break(&self) -> &'static str {
        if self.lines.get(1).is_some_and(|second| second.start - self.lines[0].end == 2) { "\r\n" } else { "\n" }
    }
}

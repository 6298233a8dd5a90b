//! A program's text, which parts of it are the program's lines, and the language that they are in.

use std::sync::OnceLock;

use crate::regex::Arguments;
use crate::text::{self, LF, PILCROW, Span, scan};

use super::Dialect;

/// The lines of a program. Every span in a tree is a range of `written`, and equally of `cooked`.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub written: Vec<u16>,
    /// With each pilcrow turned into an LF.
    pub cooked: Vec<u16>,
    /// There is at least one.
    pub spans: Vec<Span>,
    pub is_script: bool,
    pub dialect: Dialect,
    pub extensions: bool,
    pub arguments: Arguments,
    /// The memory that parsing takes, once that has been estimated.
    pub parsing_bytes: OnceLock<usize>,
}

impl Lines {
    pub fn new(written: Vec<u16>) -> Self {
        let cooked = written.iter().map(|&unit| if unit == PILCROW { LF } else { unit }).collect();
        let spans = scan::lines(&written).collect();
        Self { written, cooked, spans, ..Self::default() }
    }

    /// The lines of a program that an eval of this one has generated.
    pub fn generated(&self, written: Vec<u16>) -> Self {
        Self { extensions: self.extensions, arguments: self.arguments.clone(), ..Self::new(written) }
    }

    pub fn text(&self, span: Span) -> &[u16] {
        &self.cooked[span.range()]
    }

    /// The empty place after the last line, which stands in for a missing substitution.
    pub fn end(&self) -> Span {
        self.spans.last().map_or(Span::default(), |last| Span::new(last.end(), last.end()))
    }

    /// What ends a line in this program.
    pub fn line_break(&self) -> &'static str {
        if self.written.get(self.spans[0].end()) == Some(&b'\r'.into()) { "\r\n" } else { "\n" }
    }

    pub(super) fn repair_crlf(&mut self) {
        let Some((_, broken)) = self.spans.split_last_mut() else { return };
        if broken.iter().all(|line| self.written[line.range()].ends_with(&[b'\r'.into()])) {
            broken.iter_mut().for_each(|line| line.end -= 1);
        }
    }

    pub(super) fn drop_script_lines(&mut self) {
        let end = self.end();
        let (comment, empty_comment) = (text::units("## "), text::units("##"));
        self.is_script = true;
        self.spans.pop_if(|last| last.is_empty());
        self.spans.remove(0);
        self.spans.retain(|line| {
            let text = &self.written[line.range()];
            !text.starts_with(&comment) && text != empty_comment
        });
        if self.spans.is_empty() {
            self.spans.push(end);
        }
    }
}

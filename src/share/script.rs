//! A script between a header and a footer.

use super::Submission;
use crate::Source;

impl Submission {
    /// The source in which `code`, which was read from this submission's code, keeps only the lines that it has.
    ///
    /// Places count in the whole [`program`](Self::program), with any `#!` line and comments.
    pub fn around(&self, mut code: Source) -> Source {
        let mut whole = self.source().lines;
        let line_count = |part: &str| if part.is_empty() { 0 } else { part.split('\n').count() };
        let own = line_count(&self.header)..whole.spans.len() - line_count(&self.footer);
        // From the end, since `code` may have lost a byte order mark.
        let start = whole.spans[own.end - 1].end() - code.lines.written.len();
        whole.spans.splice(own, code.lines.spans.iter().map(|line| line.shifted(start)));
        (code.lines.written, code.lines.cooked, code.lines.spans) = (whole.written, whole.cooked, whole.spans);
        code
    }
}

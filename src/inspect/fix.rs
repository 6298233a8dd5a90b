//! Makes the safe fixes.

use std::borrow::Cow;

use crate::Source;

use super::Diagnostic;
use super::check::{check, check_keeping};

/// A regex reports only its first error, so it can take several rounds.
const MOST_ROUNDS: usize = 100;

/// A program after its safe fixes.
#[derive(Debug)]
pub struct Fixed {
    /// The whole text, with any `#!` line and comments.
    pub text: String,
    /// What has been put right. Each has its place in the text as it was at that time.
    pub fixed: Vec<Diagnostic>,
    /// What [`check`] finds now.
    pub left: Vec<Diagnostic>,
}

/// Makes every [safe](super::Fix::is_safe) fix.
pub fn fix(source: &Source) -> Fixed {
    let (mut source, mut fixed) = (Cow::Borrowed(source), Vec::new());
    for _ in 0..MOST_ROUNDS {
        let all = check_keeping(&source, |_, _| true);
        let mut safe: Vec<_> =
            all.iter().filter_map(|found| Some((found, found.fix().filter(|fix| fix.is_safe)?))).collect();
        if safe.is_empty() {
            break;
        }
        safe.sort_by_cached_key(|(_, fix)| fix.range.start);
        let (old, mut new, mut copied, mut free) = (&source.lines.written, Vec::new(), 0, 0);
        for (found, fix) in safe {
            if fix.range.start >= free {
                new.extend(&old[copied..fix.range.start]);
                new.extend(fix.replacement.encode_utf16());
                // A removal counts on its neighbour to stay, so that waits for the next round.
                (copied, free) = (fix.range.end, fix.range.end + usize::from(fix.replacement.trim().is_empty()));
                fixed.push(found.clone());
            }
        }
        new.extend(&old[copied..]);
        source = Cow::Owned(source.with_text(new));
    }
    fixed.sort_by_key(Diagnostic::position);
    Fixed { text: String::from_utf16_lossy(&source.lines.written), fixed, left: check(&source) }
}

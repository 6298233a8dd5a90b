//! The empty last line that an editor adds, which is a stage.

use crate::inspect::diagnostic::Finding;
use crate::syntax::{Dialect, Kind, Lines, Tree};
use crate::text::Span;

pub fn empty_last_stage(lines: &Lines, tree: &Tree) -> Option<Finding> {
    let &[.., previous, last] = &lines.spans[..] else { return None };
    let last_atomic = || tree.stages.iter().rfind(|stage| matches!(stage.kind, Kind::Atomic(..)));
    if !last.is_empty() || last_atomic()?.span != last {
        return None;
    }
    let (stage, letter, shebang) = match lines.dialect {
        Dialect::V1_2 => ("Count", 'C', "#!/usr/bin/env retina"),
        Dialect::V0_8_2 => ("Match", 'M', "#!/usr/bin/env -S retina --dialect 0.8.2"),
    };
    let (cause, span, fix) = if last.end() == lines.written.len() {
        let fix = format!("remove the final newline, or make the file a script with the first line `{shebang}`");
        ("the final newline", Span::new(previous.end(), previous.end()), fix)
    } else {
        ("this blank line", last, "remove the blank line: a script drops only its final newline".to_owned())
    };
    Some(
        Finding::warning("final-newline", span, format!("{cause} makes an empty last {stage} stage"))
            .effect("it replaces the result by its length plus one")
            .help(format!("{fix}\nif you do want that count, write the last line as {letter}`")),
    )
}

//! Empty lines that are stages: the last one, which an editor adds, and those meant to space out a script.

use crate::inspect::diagnostic::Finding;
use crate::syntax::{Action, Dialect, Kind, Lines, Stage, Tree};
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
    let warning = |cause: &str, span, fix: &str| {
        Finding::warning("final-newline", span, format!("{cause} makes an empty last {stage} stage"))
            .effect("it replaces the result by its length plus one")
            .help(format!("{fix}\nif you do want that count, write the last line as {letter}`"))
    };
    Some(if last.end() == lines.written.len() {
        let fix = format!("remove the final newline, or make the file a script with the first line `{shebang}`");
        let finding = warning("the final newline", Span::new(previous.end(), previous.end()), &fix);
        finding.fix(Span { start: previous.end, ..last }, "").fix_title("remove the final newline").safe_if(true)
    } else {
        let finding = warning("this blank line", last, "remove the blank line: a script drops only its final newline");
        finding.fix(with_break(lines, last), "").fix_title("remove the blank line").safe_if(true)
    })
}

/// A line that is not the last, and the break that ends it.
pub fn with_break(lines: &Lines, line: Span) -> Span {
    Span::new(line.start(), line.end() + lines.line_break().len())
}

/// Outside scripts, an empty regex is a common way to match between all characters.
pub fn blank_lines_in_script<'a>(lines: &'a Lines, tree: &'a Tree) -> impl Iterator<Item = Finding> + 'a {
    let is_blank = move |stage: &&Stage| {
        lines.is_script && stage.span.is_empty() && matches!(stage.kind, Kind::Atomic(Action::Replace, _))
    };
    tree.stages.iter().filter(is_blank).map(|stage| {
        Finding::warning("blank-line", stage.span, "this blank line is a stage".to_owned())
            .effect("its empty regex matches everywhere, and the next line is its substitution")
            .help("write `##` for a gap, or `(?:)` if you do mean the empty regex")
            .fix(stage.span, "##")
    })
}

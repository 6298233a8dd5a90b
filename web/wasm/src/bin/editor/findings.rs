//! The findings of `check`, and those that come of joining three texts.

use retina::Source;
use retina::inspect::{self, Diagnostic, LineRole, Role};
use retina_protocol::editor::{Finding, Fix, Part, Place};

use crate::messages;

pub fn findings(source: &Source, parts: &[(Place, &str)], roles: &[LineRole]) -> Vec<Finding> {
    let mut found: Vec<_> = inspect::check(source).iter().map(finding).collect();
    for stray in parts.windows(2).flat_map(|pair| stray_newlines(&pair[0], &pair[1].0, pair[1].1, roles)).flatten() {
        // `check` has its own warning for a blank line in a script.
        found.retain(|other| other.is_error || other.range != stray.range);
        found.push(stray);
    }
    found.sort_by_cached_key(|finding| finding.range.start);
    found
}

fn finding(diagnostic: &Diagnostic) -> Finding {
    let fix = diagnostic.fix().cloned();
    Finding {
        range: diagnostic.range(),
        line: diagnostic.position().0,
        is_error: diagnostic.is_error(),
        message: diagnostic.message().into(),
        notes: messages::notes(diagnostic),
        fix: fix.map(|fix| Fix { title: fix.title, range: fix.range, replacement: fix.replacement }),
    }
}

/// The empty lines on either side of a joint that are read as regexes. A program often starts with one on purpose.
fn stray_newlines(
    (above, text): &(Place, &str),
    below: &Place,
    next: &str,
    roles: &[LineRole],
) -> [Option<Finding>; 2] {
    let role = |line: usize| roles.get(line - 1).map(|line| line.role);
    let stray = |line: usize, start: usize, newline: usize, which: &str, part: &str| {
        (role(line) == Some(Role::Regex)).then(|| Finding {
            range: start..start,
            line,
            is_error: false,
            message: format!("the {which} newline of the {part} makes an empty stage"),
            notes: vec!["its empty regex matches everywhere, and the next line is its substitution".into()],
            fix: Some(Fix {
                title: format!("remove the {which} newline"),
                range: newline..newline + 1,
                replacement: String::new(),
            }),
        })
    };
    // A script drops one final newline itself.
    let dropped = usize::from(role(below.first_line - 1) == Some(Role::Blank));
    let name = if above.part == Part::Header { "header" } else { "program" };
    let final_newline = text.ends_with(&"\n".repeat(1 + dropped)).then(|| {
        let start = below.start - 1 - dropped;
        stray(below.first_line - 1 - dropped, start, start - 1, "final", name)
    });
    let first_newline = (below.part == Part::Footer && next.starts_with('\n'))
        .then(|| stray(below.first_line, below.start, below.start, "first", "footer"));
    [final_newline.flatten(), first_newline.flatten()]
}

//! What the editors show about a source.

use retina::share::ByteCount;
use retina::{Source, inspect};
use retina_playground::source::{Joined, join, page_dialect};
use retina_protocol::editor::{Analysis, Cursor, Description, LineRole, Part, Parts, Place, Token};
use serde::Serialize;

use crate::findings::findings;

pub fn analyse(parts: &Parts) -> Analysis {
    let Joined { source, submission, script_dialect, script_has_extensions } = join(parts);
    let (placed, roles) = (places(parts), inspect::line_roles(&source));
    let token = |token: inspect::Token| Token { range: token.range, kind: name_of(token.kind) };
    let line = |line: &inspect::LineRole| LineRole {
        role: name_of(line.role),
        stage: line.stage,
        stage_type: line.stage_type,
    };
    let count = ByteCount::of(&submission.code);
    Analysis {
        tokens: inspect::tokens(&source).into_iter().map(token).collect(),
        lines: roles.iter().map(line).collect(),
        findings: findings(&source, &placed, &roles),
        places: placed.into_iter().map(|(place, _)| place).collect(),
        bytes: count.bytes,
        notes: count.reason().into_iter().chain(ignored_options(&source)).collect(),
        script_dialect: script_dialect.map(page_dialect),
        script_has_extensions,
    }
}

fn name_of(variant: impl Serialize) -> String {
    serde_json::to_string(&variant).unwrap_or_default().replace('"', "")
}

/// The library reads some options from a `#!` line, and the rest are the command line's own.
fn ignored_options(source: &Source) -> Option<String> {
    let ignored = retina_bindings::command_options(source);
    (!ignored.is_empty()).then(|| format!("this script runs here without {}", ignored.join(" ")))
}

/// Each editor's text, and where it starts in the whole source.
fn places(Parts { header, program, footer, .. }: &Parts) -> Vec<(Place, &str)> {
    let (mut places, mut start, mut first_line) = (Vec::new(), 0, 1);
    for (part, text) in [(Part::Header, header), (Part::Program, program), (Part::Footer, footer)] {
        if part == Part::Program || !text.is_empty() {
            places.push((Place { part, start, first_line }, text.as_str()));
            start += text.encode_utf16().count() + 1;
            first_line += text.split('\n').count();
        }
    }
    places
}

pub fn describe(Cursor { source, offset }: &Cursor) -> Option<Description> {
    let found = inspect::describe_at(&join(source).source, *offset)?;
    Some(Description { range: found.range, title: found.title, details: found.details })
}

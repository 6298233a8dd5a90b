//! What the editors show about a source.

use retina::Source;
use retina::inspect::{self, Diagnostic};
use retina::share::ByteCount;
use serde_json::{Value, json};

use crate::source::{Parts, setting_name};

pub fn analyse(parts: &Parts) -> Value {
    let source = parts.source();
    let tokens = inspect::tokens(&source).into_iter();
    let tokens = tokens.map(|token| json!({ "start": token.range.start, "end": token.range.end, "kind": token.kind }));
    let lines = inspect::line_roles(&source).into_iter();
    let lines = lines.map(|line| json!({ "role": line.role, "stage": line.stage, "stageType": line.stage_type }));
    let count = ByteCount::of(&parts.submission().code);
    json!({
        "parts": places(parts),
        "tokens": tokens.collect::<Value>(),
        "lines": lines.collect::<Value>(),
        "findings": inspect::check(&source).iter().map(finding).collect::<Value>(),
        "bytes": count.bytes,
        "notes": count.reason().into_iter().chain(ignored_options(&source)).collect::<Value>(),
    })
}

/// The library reads some options from a `#!` line, and the rest are the command line's own.
fn ignored_options(source: &Source) -> Option<String> {
    let is_read = |option: &str| ["--", "--dialect", "-E", "--extensions", "--arg"].contains(&option);
    let options = source.script_words().ok()?.iter().filter_map(|word| word.split('=').next());
    let ignored: Vec<_> = options.filter(|option| option.starts_with('-') && !is_read(option)).collect();
    (!ignored.is_empty()).then(|| format!("this script runs here without {}", ignored.join(" ")))
}

/// Where each editor's text starts in the whole source.
fn places(Parts { header, program, footer, .. }: &Parts) -> Value {
    let (mut places, mut start, mut first_line) = (json!({}), 0, 1);
    for (name, text) in [("header", header), ("program", program), ("footer", footer)] {
        if name == "program" || !text.is_empty() {
            places[name] = json!({ "start": start, "firstLine": first_line });
            start += text.encode_utf16().count() + 1;
            first_line += text.split('\n').count();
        }
    }
    places
}

fn finding(diagnostic: &Diagnostic) -> Value {
    let help = diagnostic.help_naming(setting_name);
    let notes = diagnostic.effect().into_iter().chain(help.iter().flat_map(|help| help.lines()));
    let fix = diagnostic.fix();
    json!({
        "range": diagnostic.range(),
        "line": diagnostic.position().0,
        "isError": diagnostic.is_error(),
        "message": diagnostic.message(),
        "notes": notes.collect::<Value>(),
        "fix": fix.map(|fix| json!({ "title": fix.title, "range": fix.range, "replacement": fix.replacement })),
    })
}

pub fn describe(parts: &Parts, offset: usize) -> Value {
    let found = inspect::describe_at(&parts.source(), offset);
    found.map(|found| json!({ "range": found.range, "title": found.title, "details": found.details })).into()
}

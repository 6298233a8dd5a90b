//! `retina explain`

use std::io::{self, Write};
use std::path::PathBuf;

use retina::Program;
use retina::inspect::{self, Explanation};
use serde_json::{Value, json};

use super::output;
use crate::cli::failure::{Failure, print_with};
use crate::cli::source::SourceFlags;

/// The JSON key for the details on each topic.
const KEYS: [(&str, &str); 9] = [
    ("pattern", "patterns"),
    ("substitution", "substitutions"),
    ("text", "text"),
    ("mapping", "mapping"),
    ("reads", "reads"),
    ("extension", "extensions"),
    ("flag", "flag_origins"),
    ("limit", "limits"),
    ("option", "options"),
];

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The file that holds the program
    #[arg(required_unless_present = "inline", conflicts_with = "inline")]
    program: Option<PathBuf>,
    #[command(flatten)]
    source: SourceFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Tells whether the program is free of errors. One whose only errors are in its patterns is still described.
pub fn main(flags: &Flags) -> Result<bool, Failure> {
    let named = flags.source.load(flags.program.as_deref())?;
    let written = Program::new(&named.source).map(|program| {
        let stages = inspect::explain(&program);
        super::warn_at_load(&named, &program);
        print_with(|stdout| match flags.json {
            true => write_json(&stages, stdout),
            false => stdout.write_all(inspect::explanation_text(&stages).as_bytes()),
        })
    });
    let mut errors = inspect::check(&named.source);
    errors.retain(inspect::Diagnostic::is_error);
    errors.iter().for_each(|error| output::print_diagnostic(error, &named.name));
    Ok(written.ok().transpose()?.is_some() && errors.is_empty())
}

/// The list is flat, because readers of JSON give up long before 5,000 levels.
fn write_json(stages: &[Explanation], stdout: &mut dyn Write) -> io::Result<()> {
    let mut ancestors: Vec<usize> = Vec::new();
    write!(stdout, "{{\"stages\":[")?;
    for (index, stage) in stages.iter().enumerate() {
        ancestors.truncate(stage.depth);
        let mut entry = json!({
            "type": stage.stage_type,
            "summary": stage.summary,
            "line": stage.position.0,
            "column": stage.position.1,
            "depth": stage.depth,
            "parent": ancestors.last(),
            "implicit": stage.is_implicit,
            "history": stage.history_number,
            "flags": stage.flags,
        });
        for (topic, key) in KEYS {
            let texts = stage.details.iter().filter(|detail| detail.0 == topic);
            entry[key] = texts.map(|detail| Value::from(&*detail.1)).collect();
        }
        write!(stdout, "{}{entry}", if index > 0 { "," } else { "" })?;
        ancestors.push(index);
    }
    writeln!(stdout, "]}}")
}

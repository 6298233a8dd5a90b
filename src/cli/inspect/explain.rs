//! `retina explain`

use std::io::{self, Write};
use std::path::PathBuf;

use retina::inspect::{self, ExplainedPiece, Explanation};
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
    /// Take each regex and substitution apart too, piece by piece
    #[arg(long)]
    regex: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Tells whether the program is free of errors. One whose only errors are in its patterns is still described.
pub fn main(flags: &Flags) -> Result<bool, Failure> {
    let named = flags.source.load(flags.program.as_deref())?;
    let written = inspect::explain_source(&named.source, flags.regex).map(|(program, stages)| {
        super::warn_at_load(&named, &program);
        print_with(|stdout| match flags.json {
            true => write_json(&stages, flags.regex, stdout),
            false => stdout.write_all(inspect::explanation_text(&stages).as_bytes()),
        })
    });
    let mut errors = inspect::check(&named.source);
    errors.retain(inspect::Diagnostic::is_error);
    errors.iter().for_each(|error| output::print_diagnostic(error, &named.name));
    Ok(written.ok().transpose()?.is_some() && errors.is_empty())
}

/// The list is flat, because readers of JSON give up long before 5,000 levels.
fn write_json(stages: &[Explanation], with_pieces: bool, stdout: &mut dyn Write) -> io::Result<()> {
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
        if with_pieces {
            entry["pieces"] = stage.pieces.iter().map(|piece| piece_as_json(stage, piece)).collect();
        }
        write!(stdout, "{}{entry}", if index > 0 { "," } else { "" })?;
        ancestors.push(index);
    }
    writeln!(stdout, "]}}")
}

fn piece_as_json(stage: &Explanation, piece: &ExplainedPiece) -> Value {
    json!({
        "of": stage.details[piece.detail].0,
        "line": piece.position.0,
        "column": piece.position.1,
        "depth": piece.depth,
        "source": piece.source,
        "meaning": piece.meaning,
    })
}

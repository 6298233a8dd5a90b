//! `retina check`

use std::path::PathBuf;

use retina::inspect::{self, Diagnostic, Fix};
use serde_json::{Value, json};

use super::output;
use crate::cli::failure::{Failure, print_with};
use crate::cli::message::{self, counted};
use crate::cli::source::SourceFlags;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The files that hold the programs
    #[arg(value_name = "PROGRAM", required_unless_present = "inline", conflicts_with = "inline")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    source: SourceFlags,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print the findings to stdout, as one JSON object
    #[arg(long)]
    json: bool,
}

/// Tells whether the programs pass.
pub fn main(flags: &Flags) -> Result<bool, Failure> {
    let (mut errors, mut warnings, mut entries) = (0, 0, Vec::new());
    let files = flags.programs.iter().map(|path| Some(path.as_path()));
    for path in files.chain(flags.programs.is_empty().then_some(None)) {
        let name = flags.source.name(path);
        let findings = flags.source.load(path).map(|named| inspect::check(&named.source));
        errors += usize::from(findings.is_err());
        match findings {
            Err(failure) if flags.json => entries.push(as_json(&name, &failure.to_string(), None)),
            Err(failure) => _ = failure.report(),
            Ok(findings) => findings.iter().for_each(|found| {
                *if found.is_error() { &mut errors } else { &mut warnings } += 1;
                if flags.json {
                    return entries.push(as_json(&name, found.message(), Some(found)));
                }
                output::print_diagnostic(found, &name);
                message::print("");
            }),
        }
    }
    if flags.json {
        let all = json!({ "errors": errors, "warnings": warnings, "diagnostics": entries });
        print_with(|stdout| writeln!(stdout, "{all}"))?;
    } else if errors + warnings > 0 {
        message::print(&format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")));
    }
    Ok(errors == 0 && (warnings == 0 || !flags.deny_warnings))
}

/// A program that cannot be read has only a message.
fn as_json(name: &str, message: &str, found: Option<&Diagnostic>) -> Value {
    let (line, column) = found.map(Diagnostic::position).unzip();
    let (end_line, end_column) = found.map(Diagnostic::end_position).unzip();
    json!({
        "file": name,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "severity": if found.is_none_or(Diagnostic::is_error) { "error" } else { "warning" },
        "code": found.map_or("unreadable", Diagnostic::code),
        "message": message,
        "effect": found.and_then(Diagnostic::effect),
        "help": found.and_then(|found| found.help_naming(output::flag)),
        "fix": found.and_then(Diagnostic::fix).map(fix_as_json),
    })
}

fn fix_as_json(Fix { title, positions, replacement, .. }: &Fix) -> Value {
    json!({
        "title": title,
        "line": positions.start.0,
        "column": positions.start.1,
        "end_line": positions.end.0,
        "end_column": positions.end.1,
        "replacement": replacement,
    })
}

//! `retina check`

use std::path::PathBuf;

use retina::inspect::{self, Diagnostic, Fix};
use serde_json::{Value, json};

use super::output;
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

#[derive(Default)]
struct Report {
    errors: usize,
    warnings: usize,
    /// `None` if findings are printed as they come.
    json: Option<Vec<Value>>,
}

/// Tells whether the programs pass.
pub fn main(flags: &Flags) -> bool {
    let mut report = Report { json: flags.json.then(Vec::new), ..Report::default() };
    let files = flags.programs.iter().map(|path| Some(path.as_path()));
    for path in files.chain(flags.programs.is_empty().then_some(None)) {
        match flags.source.load(path) {
            Ok(named) => inspect::check(&named.source).iter().for_each(|found| report.add(found, &named.name)),
            Err(error) => report.add_unreadable(&flags.source.name(path), &error),
        }
    }
    let passes = report.errors == 0 && (report.warnings == 0 || !flags.deny_warnings);
    report.finish() && passes
}

impl Report {
    fn add(&mut self, found: &Diagnostic, name: &str) {
        *if found.is_error() { &mut self.errors } else { &mut self.warnings } += 1;
        let Some(entries) = &mut self.json else {
            output::print_diagnostic(found, name);
            return message::print("");
        };
        let ((line, column), (end_line, end_column)) = (found.position(), found.end_position());
        entries.push(json!({
            "file": name,
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
            "severity": if found.is_error() { "error" } else { "warning" },
            "code": found.code(),
            "message": found.message(),
            "effect": found.effect(),
            "help": found.help_naming(output::flag),
            "fix": found.fix().map(fix_as_json),
        }));
    }

    fn add_unreadable(&mut self, name: &str, error: &std::io::Error) {
        self.errors += 1;
        let text = output::unreadable(name, error);
        let Some(entries) = &mut self.json else { return message::error(&text, None) };
        entries.push(json!({
            "file": name,
            "line": null,
            "column": null,
            "end_line": null,
            "end_column": null,
            "severity": "error",
            "code": "unreadable",
            "message": text,
            "effect": null,
            "help": null,
            "fix": null,
        }));
    }

    fn finish(self) -> bool {
        let Self { errors, warnings, json } = self;
        if let Some(entries) = json {
            let all = json!({ "errors": errors, "warnings": warnings, "diagnostics": entries });
            return output::result(|stdout| writeln!(stdout, "{all}"));
        }
        if errors + warnings > 0 {
            message::print(&format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")));
        }
        true
    }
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

//! `retina check`

use std::io;
use std::path::{Path, PathBuf};

use retina::inspect::{self, Diagnostic, Fix, Fixed};
use serde_json::{Value, json};

use super::output;
use crate::cli::failure::{Failure, print_with};
use crate::cli::message::{self, counted};
use crate::cli::source::{self, Given, SourceFlags};
use crate::cli::wildcards;

const UNREADABLE: &str = "unreadable";

/// Gives a file that has these bytes a new text, as `--in-place` would.
pub type Replace = fn(&Path, &[u8], &str) -> io::Result<()>;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The files that hold the programs
    #[arg(value_name = "PROGRAM", required_unless_present = "inline", conflicts_with = "inline")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    source: SourceFlags,
    /// Make the fixes that are safe, in the files, and report what is left
    #[arg(long, conflicts_with = "inline")]
    fix: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print the findings to stdout, as one JSON object
    #[arg(long)]
    json: bool,
}

/// Tells whether the programs pass.
pub fn main(flags: &Flags, replace: Replace) -> Result<bool, Failure> {
    if flags.fix && flags.programs.iter().any(|path| source::is_stdin(path)) {
        return Err(Failure::Usage("--fix needs a file, and cannot work on stdin".into()));
    }
    let (mut errors, mut warnings, mut fixable, mut entries, mut made) = (0, 0, 0, Vec::new(), Vec::new());
    let programs = wildcards::expand(&flags.programs);
    let files = programs.iter().map(|path| Some(path.as_path()));
    for path in files.chain(flags.programs.is_empty().then_some(None)) {
        let name = flags.source.name(path);
        let findings = match path.filter(|_| flags.fix) {
            Some(path) => fix(flags, path, replace).map(|Fixed { fixed, left, .. }| (fixed, left)),
            None => flags
                .source
                .load(path)
                .map(|named| (Vec::new(), inspect::check(&named.source)))
                .map_err(|failure| (UNREADABLE, failure)),
        };
        let (fixed, left) = findings.unwrap_or_else(|(code, failure)| {
            errors += 1;
            match flags.json {
                true => entries.push(as_json(&name, &failure.to_string(), code, None)),
                false => _ = failure.report(),
            }
            Default::default()
        });
        for found in &fixed {
            made.push(as_json(&name, found.message(), found.code(), Some(found)));
            if let Some(fix) = found.fix().filter(|_| !flags.json) {
                let (line, column) = found.position();
                message::print(&format!("fixed {name}:{line}:{column}: {} ({})", fix.title, found.code()));
            }
        }
        for found in &left {
            *if found.is_error() { &mut errors } else { &mut warnings } += 1;
            fixable += usize::from(found.fix().is_some_and(|fix| fix.is_safe) && path.is_some_and(Path::is_file));
            if flags.json {
                entries.push(as_json(&name, found.message(), found.code(), Some(found)));
            } else {
                output::print_diagnostic(found, &name);
                message::print("");
            }
        }
    }
    if flags.json {
        let mut all = json!({ "errors": errors, "warnings": warnings, "diagnostics": entries });
        if flags.fix {
            all["fixed"] = made.into();
        }
        print_with(|stdout| writeln!(stdout, "{all}"))?;
    } else if errors + warnings > 0 {
        if fixable > 0 {
            message::note(&format!("`retina check --fix` would put {fixable} of these right"));
        }
        message::print(&format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")));
    }
    Ok(errors == 0 && (warnings == 0 || !flags.deny_warnings))
}

/// A failure has its code, and leaves the file as it was.
fn fix(flags: &Flags, path: &Path, replace: Replace) -> Result<Fixed, (&'static str, Failure)> {
    let name = source::name_of(path);
    let old = source::read(path).map_err(|error| (UNREADABLE, source::unreadable(&name, &error)))?;
    let Given { source, bytes, .. } = Given::file(old, false);
    let fixed = inspect::fix(&flags.source.named(name.clone(), source).source);
    if !fixed.fixed.is_empty() {
        let unwritable = |error| ("unwritable", Failure::Run(format!("cannot write {name}: {error}")));
        replace(path, &bytes, &fixed.text).map_err(unwritable)?;
    }
    Ok(fixed)
}

/// A program that cannot be read or written has only a message and a code.
fn as_json(name: &str, message: &str, code: &str, found: Option<&Diagnostic>) -> Value {
    let (line, column) = found.map(Diagnostic::position).unzip();
    let (end_line, end_column) = found.map(Diagnostic::end_position).unzip();
    json!({
        "file": name,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "severity": if found.is_none_or(Diagnostic::is_error) { "error" } else { "warning" },
        "code": code,
        "message": message,
        "effect": found.and_then(Diagnostic::effect),
        "help": found.and_then(|found| found.help_naming(output::flag)),
        "fix": found.and_then(Diagnostic::fix).map(fix_as_json),
        "fix_is_safe": found.and_then(Diagnostic::fix).is_some_and(|fix| fix.is_safe),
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

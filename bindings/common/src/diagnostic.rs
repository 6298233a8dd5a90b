//! The findings of `check`, with the keys of `retina check --json`.

use retina::{Source, inspect};

use crate::{SOURCE_NAME, setting_name};

#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "pyo3", derive(pyo3::IntoPyObject))]
pub struct Diagnostic {
    severity: &'static str,
    code: &'static str,
    message: String,
    effect: Option<String>,
    help: Option<String>,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    report: String,
}

pub fn check(source: &Source) -> Vec<Diagnostic> {
    let describe = |found: inspect::Diagnostic| {
        let ((line, column), (end_line, end_column)) = (found.position(), found.end_position());
        Diagnostic {
            severity: if found.is_error() { "error" } else { "warning" },
            code: found.code(),
            message: found.message().into(),
            effect: found.effect().map(Into::into),
            help: found.help_naming(setting_name),
            line,
            column,
            end_line,
            end_column,
            report: found.report_naming(SOURCE_NAME, false, setting_name),
        }
    };
    inspect::check(source).into_iter().map(describe).collect()
}

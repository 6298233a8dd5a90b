//! What is underlined in a program, and the edits that are offered for it.

use std::collections::HashMap;
use std::ops::Range;

use gen_lsp_types::{
    self as lsp, Code, CodeAction, CodeActionKind, Diagnostic, DiagnosticSeverity, TextEdit, Uri, WorkspaceEdit,
};
use retina::inspect;
use retina::{Setting, Source};

use super::text::Text;
use crate::cli::run::Invocation;

/// More than anyone reads, and fewer than make an editor slow.
const MOST_FINDINGS: usize = 1000;

pub struct Finding {
    pub diagnostic: Diagnostic,
    pub fix: Option<Fix>,
}

pub struct Fix {
    pub title: String,
    pub edits: Vec<TextEdit>,
}

pub fn diagnostic(range: lsp::Range, severity: DiagnosticSeverity, code: &str, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(Code::String(code.into())),
        source: Some("retina".into()),
        message: lsp::Message::String(message),
        ..Diagnostic::default()
    }
}

/// Those of `retina check`, and what a run would have against a script's options.
pub fn check(source: &Source, text: &Text) -> Vec<Finding> {
    let mut found = inspect::check(source);
    found.sort_by_key(|found| !found.is_error());
    let finding = |found: &inspect::Diagnostic| {
        let severity = if found.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
        let help = found.help_naming(setting_name);
        let lines: Vec<&str> = [Some(found.message()), found.effect(), help.as_deref()].into_iter().flatten().collect();
        Finding {
            diagnostic: diagnostic(text.range(&found.range()), severity, found.code(), lines.join("\n")),
            fix: found
                .fix()
                .map(|fix| Fix { title: fix.title.clone(), edits: vec![text.edit(&fix.range, &fix.replacement)] }),
        }
    };
    wrong_options(source, text).into_iter().chain(found.iter().take(MOST_FINDINGS).map(finding)).collect()
}

fn setting_name(setting: Setting) -> String {
    match setting {
        Setting::Dialect(dialect) => format!("`--dialect {dialect}` on a `#!` line, or the editor's setting `dialect`"),
        Setting::Extensions => "`-E` on a `#!` line".into(),
        _ => setting.name().into(),
    }
}

fn wrong_options(source: &Source, text: &Text) -> Option<Finding> {
    // A line that cannot be split into words is a finding of `check`.
    source.script_words().ok()?;
    let error = Invocation::new(Vec::new()).ok()?.with_options_of(source, "this script").err()?;
    let report = error.render().to_string();
    let message = report.lines().next()?.strip_prefix("error: ")?.to_owned();
    let range = text.range(&text.lines[0]);
    Some(Finding { diagnostic: diagnostic(range, DiagnosticSeverity::Error, "invalid-option", message), fix: None })
}

impl Finding {
    /// Its fix, if it or the fix is on one of these lines.
    pub fn action(&self, uri: &Uri, lines: &Range<u32>) -> Option<CodeAction> {
        let Fix { title, edits } = self.fix.as_ref()?;
        let mut ranges = edits.iter().map(|edit| edit.range).chain([self.diagnostic.range]);
        ranges.any(|range| range.start.line < lines.end && lines.start <= range.end.line).then(|| CodeAction {
            title: title.clone(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![self.diagnostic.clone()]),
            edit: Some(workspace_edit(uri, edits.clone())),
            ..CodeAction::default()
        })
    }
}

pub fn workspace_edit(uri: &Uri, edits: Vec<TextEdit>) -> WorkspaceEdit {
    WorkspaceEdit { changes: Some(HashMap::from([(uri.clone(), edits)])), ..WorkspaceEdit::default() }
}

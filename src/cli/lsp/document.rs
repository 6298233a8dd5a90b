//! A program that is open in the editor.

use std::cell::OnceCell;
use std::sync::Arc;

use gen_lsp_types::{Diagnostic, DiagnosticSeverity, Uri};
use retina::{Source, inspect};

use super::cases::Trial;
use super::client::Settings;
use super::findings::{self, Finding};
use super::golf::Hints;
use super::text::Text;

/// The answers take hundreds of bytes for each line and token, and are sent anew after each key.
const MOST_MIB: usize = 1;
const MOST_LINES: usize = 50_000;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    /// As the editor sent it.
    pub content: String,
    /// `None` if it is too large.
    pub program: Option<Program>,
    /// The latest run of its cases. It outlasts edits, so that a failure can be read while it is put right.
    pub trial: Option<Trial>,
    /// Whether it has not been edited since it was opened or saved.
    pub is_as_saved: bool,
}

/// What is known about one version of a document.
pub struct Program {
    pub source: Source,
    pub text: Arc<Text>,
    checked: OnceCell<Vec<Finding>>,
    pub golf: Option<Hints>,
}

impl Program {
    pub fn read(content: &str, settings: Settings) -> Option<Self> {
        if content.len() > MOST_MIB << 20 || content.lines().count() > MOST_LINES {
            return None;
        }
        let source = Source::new(content);
        // A script runs as its own first line says, whatever the editor thinks.
        let source = if source.script_options().is_some() { source } else { source.with_dialect(settings.dialect) };
        Some(Self { source, text: Arc::new(Text::new(content)), checked: OnceCell::new(), golf: None })
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let checked = self.checked.get_or_init(|| findings::check(&self.source, &self.text));
        checked.iter().chain(self.golf.iter().flat_map(Hints::found))
    }
}

impl Document {
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let Some(program) = &self.program else {
            let message = format!("this file is not analysed, since it has over {MOST_MIB} MiB or {MOST_LINES} lines");
            return vec![findings::diagnostic(Default::default(), DiagnosticSeverity::Warning, "too-large", message)];
        };
        let failures = self.trial.iter().flat_map(|trial| {
            let last_line = inspect::line_roles(&program.source).iter().rposition(|line| line.stage.is_some());
            trial.diagnostics(&program.text, last_line.unwrap_or(0), self.is_as_saved)
        });
        program.findings().map(|finding| finding.diagnostic.clone()).chain(failures).collect()
    }

    /// How the cases did, if they ran on this very text.
    pub fn tally(&self) -> Option<String> {
        self.trial.as_ref().filter(|_| self.is_as_saved)?.tally()
    }
}

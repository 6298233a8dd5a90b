//! An error or a warning about a place in a program.

use crate::excerpt::{self, Excerpt, Locator, Severity};
use crate::text::Span;

/// A diagnostic whose source has yet to be quoted.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    /// What happens as things stand.
    pub effect: String,
    pub help: Option<String>,
}

impl Finding {
    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, code, span, message: message.into(), effect: String::new(), help: None }
    }

    pub fn effect(self, effect: impl Into<String>) -> Self {
        Self { effect: effect.into(), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn located(self, locator: &Locator<'_>) -> Diagnostic {
        Diagnostic { excerpt: locator.excerpt(self.span), finding: self }
    }
}

/// An error in a program, or a likely slip.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    finding: Finding,
    excerpt: Excerpt,
}

impl Diagnostic {
    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.finding.severity == Severity::Error
    }

    /// A fixed name for the kind of mistake, such as `missing-group`.
    pub fn code(&self) -> &'static str {
        self.finding.code
    }

    /// The line and column in the program's file, both from 1.
    pub fn position(&self) -> (usize, usize) {
        (self.excerpt.line, self.excerpt.column)
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.finding.message
    }

    /// What the program does as it stands, if the message does not say.
    pub fn effect(&self) -> Option<&str> {
        Some(self.finding.effect.as_str()).filter(|effect| !effect.is_empty())
    }

    /// How to put it right.
    pub fn help(&self) -> Option<&str> {
        self.finding.help.as_deref()
    }

    /// All of that with the source underlined, for people. `name` names the program, and `colour` adds ANSI styles.
    pub fn report(&self, name: &str, colour: bool) -> String {
        let Finding { severity, message, effect, .. } = &self.finding;
        excerpt::render(*severity, message, &[(&self.excerpt, name, effect)], self.help(), colour)
    }
}

//! An error or a warning about a place in a program.

use crate::diagnostic::excerpt::{self, Excerpt, Locator, Severity};
use crate::diagnostic::{Error, Problem};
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

    pub fn error(error: &Error) -> Self {
        let code = match error.problem() {
            Problem::Regex(_) => "invalid-regex",
            Problem::ForeignDigit => "invalid-number",
            Problem::TooDeep(_) | Problem::HugeSet(_) => "too-large",
            _ => "invalid-configuration",
        };
        let finding = Self::warning(code, error.span().unwrap_or_default(), error.problem().to_string());
        Self { severity: Severity::Error, help: error.hint().map(str::to_owned), ..finding }
    }

    pub fn effect(self, effect: impl Into<String>) -> Self {
        Self { effect: effect.into(), ..self }
    }

    /// Adds a line of help.
    pub fn help(self, help: impl Into<String>) -> Self {
        let earlier = self.help.map_or_else(String::new, |earlier| earlier + "\n");
        Self { help: Some(earlier + &help.into()), ..self }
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

//! An error or a warning about a place in a program.

use std::ops::Range;

use crate::diagnostic::excerpt::{self, Excerpt, Locator, Severity};
use crate::diagnostic::{Error, Problem, Setting, SettingNames};
use crate::regex::SyntaxErrorKind::{IncompleteEscape, ReversedRange, UnknownEscape, UnknownGroupKind};
use crate::text::{self, Span};

use super::words;

/// A diagnostic whose source has yet to be quoted.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    /// What happens as things stand.
    pub effect: String,
    /// Lines, each of which may end in the name of a setting.
    help: Vec<(String, Option<Setting>)>,
    edit: Option<Edit>,
}

#[derive(Clone, Debug)]
struct Edit {
    /// Without one, it is made from the edit.
    title: Option<&'static str>,
    span: Span,
    replacement: String,
    is_safe: bool,
}

impl Finding {
    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Warning, message.into());
        Self { severity, code, span, message, effect: String::new(), help: Vec::new(), edit: None }
    }

    pub fn error(error: &Error) -> Self {
        let code = match error.problem() {
            Problem::Regex(_) => "invalid-regex",
            Problem::ForeignDigit => "invalid-number",
            Problem::TooDeep(_) | Problem::HugeSet(_) | Problem::TooLargeToInspect { .. } => "too-large",
            _ => "invalid-configuration",
        };
        let span = error.span().unwrap_or_default();
        let finding = Self::warning(code, span, error.problem().to_string()).into_error();
        let finding = error.hint().into_iter().fold(finding, Self::help);
        // These spell the syntax of another engine, whereas a backslash before a stray symbol is a guess.
        let is_respelling = matches!(
            error.problem(),
            Problem::Regex(UnknownEscape | IncompleteEscape | UnknownGroupKind | ReversedRange)
        );
        error
            .replacement()
            .into_iter()
            .fold(finding, |finding, replacement| finding.fix(span, replacement))
            .safe_if(is_respelling)
    }

    pub fn into_error(self) -> Self {
        Self { severity: Severity::Error, ..self }
    }

    pub fn effect(self, effect: impl Into<String>) -> Self {
        Self { effect: effect.into(), ..self }
    }

    /// Adds a line of help.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push((help.into(), None));
        self
    }

    /// Adds a line of help that ends in the name of a setting.
    pub fn help_with(mut self, help: &str, setting: Setting) -> Self {
        self.help.push((format!("{help} "), Some(setting)));
        self
    }

    fn help_naming(&self, names: SettingNames) -> Option<String> {
        let lines = self.help.iter().map(|(text, setting)| text.clone() + &setting.map(names).unwrap_or_default());
        lines.reduce(|earlier, line| format!("{earlier}\n{line}"))
    }

    pub fn fix(self, span: Span, replacement: impl Into<String>) -> Self {
        Self { edit: Some(Edit { title: None, span, replacement: replacement.into(), is_safe: false }), ..self }
    }

    pub fn fix_title(self, title: &'static str) -> Self {
        Self { edit: self.edit.map(|edit| Edit { title: Some(title), ..edit }), ..self }
    }

    /// Says whether the fix is [safe](Fix::is_safe), which a new one is not.
    pub fn safe_if(self, is_safe: bool) -> Self {
        Self { edit: self.edit.map(|edit| Edit { is_safe, ..edit }), ..self }
    }

    pub fn located(mut self, locator: &Locator<'_>) -> Diagnostic {
        let is_whole = |edit: &Edit| locator.whole_characters(edit.span) == edit.span;
        let fix = self.edit.take().filter(is_whole).map(|Edit { title, span, replacement, is_safe }| Fix {
            title: match title {
                Some(title) => title.to_owned(),
                None if replacement.trim().is_empty() => format!("remove {}", words::code(locator.text(span))),
                None => format!("write {}", words::code(&text::units(&replacement))),
            },
            range: span.range(),
            positions: locator.position(span.start())..locator.position(span.end()),
            replacement,
            is_safe,
        });
        self.span = locator.whole_characters(self.span);
        let (excerpt, end) = (locator.excerpt(self.span), locator.position(self.span.end()));
        Diagnostic { excerpt, end, help: self.help_naming(|setting| setting.name().into()), fix, finding: self }
    }
}

/// An edit of the program that puts a mistake right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, in a few words.
    pub title: String,
    /// What to replace, in UTF-16 units of the program's text.
    pub range: Range<usize>,
    /// The same as lines and columns, from 1.
    pub positions: Range<(usize, usize)>,
    /// What to put there.
    pub replacement: String,
    /// Whether it can be made unseen: it changes nothing that the program does, or nothing else can have been meant.
    pub is_safe: bool,
}

/// An error in a program, or a likely slip.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    finding: Finding,
    excerpt: Excerpt,
    end: (usize, usize),
    help: Option<String>,
    fix: Option<Fix>,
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

    /// The line and column just after the place.
    pub fn end_position(&self) -> (usize, usize) {
        self.end
    }

    /// The place in UTF-16 units of the program's text.
    pub fn range(&self) -> Range<usize> {
        self.finding.span.range()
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
        self.help.as_deref()
    }

    /// The same in the words of a front end.
    pub fn help_naming(&self, names: SettingNames) -> Option<String> {
        self.finding.help_naming(names)
    }

    /// The edit that does so, if one is obvious.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    /// All of that with the source underlined, for people. `name` names the program, and `colour` adds ANSI styles.
    pub fn report(&self, name: &str, colour: bool) -> String {
        self.report_naming(name, colour, |setting| setting.name().to_owned())
    }

    /// The same in the words of a front end.
    pub fn report_naming(&self, name: &str, colour: bool, names: SettingNames) -> String {
        let Finding { severity, message, effect, .. } = &self.finding;
        let help = self.help_naming(names);
        excerpt::render(*severity, message, &[(&self.excerpt, name, effect)], [None, help.as_deref()], colour)
    }
}

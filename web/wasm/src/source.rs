//! The one source that the page's three texts make.

use retina::share::Submission;
use retina::{Dialect, Error, Program, Source};
use retina_protocol::editor::{self, Parts};

pub struct Joined {
    pub source: Source,
    /// What is counted and posted: a script loses its `#!` line and its comments.
    pub submission: Submission,
    pub script_dialect: Option<Dialect>,
    pub script_has_extensions: bool,
}

/// A script is read as from a file, and anything else as the sites that share links read it.
pub fn join(parts: &Parts) -> Joined {
    let written = Submission {
        dialect: if let editor::Dialect::V1_2 = parts.dialect { Dialect::V1_2 } else { Dialect::V0_8_2 },
        header: parts.header.clone(),
        code: parts.program.clone(),
        footer: parts.footer.clone(),
        input: String::new(),
    };
    let script = |text: &str| Some(Source::new(text)).filter(|source| source.script_options().is_some());
    let (source, mut submission) = if let Some(program) = script(&parts.program) {
        let lines = Submission::of_source(&program);
        (written.around(program), Submission { dialect: lines.dialect, code: lines.code, ..written.clone() })
    } else if let Some(whole) = script(&written.program()) {
        let lines = Submission::of_source(&whole);
        (whole, lines)
    } else {
        (written.source(), written.clone())
    };
    let script_dialect = script_options(&source).any(|option| option == "--dialect").then_some(submission.dialect);
    submission.dialect = script_dialect.unwrap_or(written.dialect);
    let script_has_extensions = source.has_extensions();
    let source = source.with_dialect(submission.dialect).with_extensions(parts.extensions || script_has_extensions);
    Joined { source, submission, script_dialect, script_has_extensions }
}

/// The options on a `#!` line, without their values.
fn script_options(source: &Source) -> impl Iterator<Item = &str> {
    let words = source.script_words().unwrap_or_default().iter();
    words.filter_map(|word| word.split('=').next()).filter(|word| word.starts_with('-'))
}

pub fn compile(parts: &Parts) -> Result<Program, Error> {
    Program::new(&join(parts).source)
}

pub fn page_dialect(dialect: Dialect) -> editor::Dialect {
    if dialect == Dialect::V0_8_2 { editor::Dialect::V0_8_2 } else { editor::Dialect::V1_2 }
}

//! The source in the editors, and messages about it.

use retina::share::Submission;
use retina::{Dialect, Error, Program, Setting, Source};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Parts {
    pub header: String,
    pub program: String,
    pub footer: String,
    dialect: String,
    pub extensions: bool,
}

impl Parts {
    fn as_written(&self) -> Submission {
        Submission {
            dialect: self.dialect.parse().unwrap_or_default(),
            header: self.header.clone(),
            code: self.program.clone(),
            footer: self.footer.clone(),
            input: String::new(),
        }
    }

    /// A script is read as from a file, and anything else as the sites that share links read it.
    pub fn source(&self) -> Source {
        let written = self.as_written();
        let saved = Source::new(written.program());
        let source = match (saved.script_options(), written.dialect) {
            (None, _) => written.source(),
            (Some(_), Dialect::V1_2) => saved,
            (Some(_), dialect) => saved.with_dialect(dialect),
        };
        if self.extensions { source.with_extensions(true) } else { source }
    }

    /// What is counted and posted: a script loses its `#!` line and its comments.
    pub fn submission(&self) -> Submission {
        let source = self.source();
        if source.script_options().is_some() { Submission::of_source(&source) } else { self.as_written() }
    }

    pub fn compile(&self) -> Result<Program, Error> {
        Program::new(&self.source())
    }
}

/// What the page calls the things that the command line has flags for.
pub fn setting_name(setting: Setting) -> String {
    match setting {
        Setting::Dialect(dialect) => format!("the dialect Retina {dialect}"),
        Setting::Extensions => "the extensions in Settings".into(),
        Setting::MaxMemory => "the memory limit in Settings".into(),
        _ => "the command line".into(),
    }
}

pub fn report(error: &Error) -> String {
    error.report_naming("program", false, setting_name)
}

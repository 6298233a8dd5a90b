//! The library's messages, in the words of the page.

use retina::inspect::Diagnostic;
use retina::share::LinkError;
use retina::{Error, ErrorKind, Setting};
use retina_protocol::editor::Run;

fn setting_name(setting: Setting) -> String {
    match setting {
        Setting::Dialect(dialect) => format!("the dialect Retina {dialect}"),
        Setting::Extensions => "the extensions in Settings".into(),
        Setting::MaxMemory => "the Settings dialog".into(),
        _ => "the playground".into(),
    }
}

pub fn report(error: &Error, run: &Run) -> String {
    let report = error.report_naming("program", false, setting_name);
    match error.kind() {
        ErrorKind::MemoryLimit => {
            report.replacen(&format!("{} bytes", run.memory << 20), &format!("{} MiB", run.memory), 1)
        }
        ErrorKind::Timeout => format!("{}\n  = help: the Settings dialog sets this limit", report.trim_end()),
        _ => report,
    }
}

/// What the program does as it stands, and the help that needs no terminal.
pub fn notes(diagnostic: &Diagnostic) -> Vec<String> {
    let help = diagnostic.help_naming(setting_name).unwrap_or_default();
    let help = help.lines().filter(|line| !line.starts_with("`retina "));
    diagnostic.effect().into_iter().chain(help).map(str::to_owned).collect()
}

pub fn link_problem(error: LinkError) -> String {
    match error {
        LinkError::Empty => "the link holds no program; copy all of it".into(),
        LinkError::OtherSite => "this is not a link to TIO, Attempt This Online or this playground".into(),
        _ => error.to_string(),
    }
}

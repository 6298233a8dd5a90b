//! Errors and findings, laid out for stderr.

use std::io;

use retina::Setting;
use retina::inspect::Diagnostic;

use crate::cli::message;

/// The flag for a setting that a message of the library mentions.
pub fn flag(setting: Setting) -> String {
    match setting {
        Setting::MaxSize => "`--max-size`".to_owned(),
        Setting::MaxMemory => "`--max-memory`".to_owned(),
        Setting::Dialect(dialect) => format!("`--dialect {dialect}`"),
        Setting::Extensions => "`-E`".to_owned(),
        _ => setting.name().to_owned(),
    }
}

/// An error of the program that is called `name`, laid out for stderr.
pub fn report(error: &retina::Error, name: &str) -> String {
    error.report_naming(name, message::has_colour(&io::stderr()), flag)
}

pub fn print_diagnostic(diagnostic: &Diagnostic, name: &str) {
    message::print(&diagnostic.report_naming(name, message::has_colour(&io::stderr()), flag));
}

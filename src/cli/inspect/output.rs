//! What `check` and `explain` write.

use std::io::{self, BufWriter, Write};

use retina::Setting;
use retina::inspect::Diagnostic;

use crate::cli::message;

/// Writes a result to stdout, and tells whether that went well. A reader who has seen enough is no failure.
pub fn result(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> bool {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            message::error(&format!("cannot write the output: {error}"), None);
            false
        }
        _ => true,
    }
}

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

pub fn unreadable(name: &str, error: &io::Error) -> String {
    format!("cannot read the program {name}: {error}")
}

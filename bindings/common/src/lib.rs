//! What the Python and JavaScript packages do alike, in plain types. Each of them only converts those.

mod diagnostic;
mod failure;
mod output;
mod program;
mod script;
mod source;

pub use diagnostic::{Diagnostic, check};
pub use failure::Failure;
pub use program::{Limits, Program};
pub use script::command_options;
pub use source::Given;

use retina::Setting;

/// What a report calls the source.
const SOURCE_NAME: &str = "program";

fn setting_name(setting: Setting) -> String {
    match setting {
        Setting::Dialect(dialect) => format!("the option `dialect` set to \"{dialect}\""),
        Setting::Extensions => "the option `extensions`".into(),
        Setting::MaxMemory if cfg!(target_family = "wasm") => "the option `maxMemory`".into(),
        Setting::MaxMemory => "the option `max_memory`".into(),
        _ => "the package".into(),
    }
}

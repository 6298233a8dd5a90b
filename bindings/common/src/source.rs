//! A program as the caller gives it.

use retina::{Argument, Source, printable};

/// What is left out is as a script's `#!` line says.
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(feature = "pyo3", derive(pyo3::FromPyObject))]
pub struct Given {
    pub text: String,
    pub dialect: Option<String>,
    pub extensions: Option<bool>,
    pub args: Vec<(String, String)>,
}

impl Given {
    /// An error says which option is wrong.
    pub fn read(&self) -> Result<Source, String> {
        let mut source = Source::new(&self.text);
        if let Some(dialect) = &self.dialect {
            let parsed =
                dialect.parse().map_err(|rule| format!("there is no dialect \"{}\": {rule}", printable(dialect)));
            source = source.with_dialect(parsed?);
        }
        source = self.extensions.into_iter().fold(source, Source::with_extensions);
        self.args.iter().try_fold(source, |source, (name, value)| match Argument::new(name, value) {
            Ok(argument) => Ok(source.with_argument(argument)),
            Err(rule) => Err(format!("`args` cannot have the name \"{}\": {rule}", printable(name))),
        })
    }
}

//! `--write`

use std::path::Path;

use retina::Source;
use retina::golf::in_place_of;
use retina::share::{ByteCount, Submission};

use crate::cli::failure::Failure;
use crate::cli::source::name_of;
use crate::cli::{message, run};

/// Puts the code in place of a program that was saved as `old`. A script keeps its `#!` line.
pub fn replace(path: &Path, old: &[u8], code: &str) -> Result<(), Failure> {
    let cannot = |cause: &dyn std::fmt::Display| Failure::Run(format!("cannot write {}: {cause}", name_of(path)));
    let saved = retina::decode(old);
    let misread = || cannot(&"a line of the result would be taken for a script's comment");
    let mut text = in_place_of(&saved, code).ok_or_else(misread)?;
    if saved.contains("\r\n") && saved.matches('\n').count() == saved.matches("\r\n").count() {
        text = text.replace('\n', "\r\n");
    }
    if Submission::of_source(&Source::new(&text)).code != code {
        return Err(cannot(&"the result would not be read back from the file as it is"));
    }
    // The file is to stay as long as its score. The encoder's Latin-1 is Windows-1252, which lacks some control
    // characters.
    let fits_latin1 = ByteCount::of(&text).reason().is_none() && !text.contains(|c| ('\u{80}'..'\u{a0}').contains(&c));
    let backup = run::replace_with_backup(path, old, &text, fits_latin1 && str::from_utf8(old).is_err());
    if let Some(backup) = backup.map_err(|error| cannot(&error))? {
        message::note(&format!("the old program is kept as {}", name_of(&backup)));
    }
    Ok(())
}

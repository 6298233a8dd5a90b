//! `--in-place` and `--diff`.

mod attributes;
mod backup;
mod diff;
mod draft;
mod rewrite;
mod staging;

use std::io::{self, BufRead, BufWriter, Write};
use std::path::Path;

use retina::Options;
use staging::Spool;

use super::content::Content;
use super::encoding::Encoding;
use super::failure::Failure;
use super::flags::DEFAULT_SUFFIX;
use super::input::{Input, Survey};
use super::load::Loaded;
use super::notice::Notice;
use super::output::{BoundedBuffer, over_budget};
use super::watchdog::Watchdog;

/// Gives a file new bytes as `--in-place` does: in one step, and with its attributes.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (content, mut new) = (Content::of_any(path)?, Spool::beside(path));
    new.write_all(bytes)?;
    new.stage(&content)?.commit(&content)
}

pub struct Edit<'a> {
    pub loaded: &'a Loaded,
    pub options: &'a Options,
    pub content: &'a Content<'a>,
    /// Nobody named the file, so it is no error that it cannot be decoded unless the program changes it.
    pub is_found: bool,
    pub warn: &'a dyn Fn(Notice),
}

impl Edit<'_> {
    /// Tells whether the file was replaced.
    pub fn replace(&self) -> Result<bool, Failure> {
        let mut new = BufWriter::new(Spool::beside(self.content.path));
        let rewritten = self.rewrite(&mut new)?;
        let new = new.into_inner().map_err(|error| Failure::Write(error.into_error()))?;
        if !self.is_changed(rewritten, || new.reader())? {
            return Ok(false);
        }
        let Loaded { flags, has_slip, .. } = self.loaded;
        let staged = new.stage(self.content).map_err(Failure::Write)?;
        let suffix = flags.backup.as_deref().or(has_slip.then_some(DEFAULT_SUFFIX));
        let backup = suffix.map(|suffix| backup::make(self.content, suffix)).transpose().map_err(Failure::Write)?;
        staged.commit(self.content).map_err(Failure::Write)?;
        if let Some(backup) = backup.filter(|_| *has_slip) {
            (self.warn)(Notice::Backup(backup));
        }
        if attributes::has_hard_links(&self.content.metadata) {
            (self.warn)(Notice::HardLinks);
        }
        Ok(true)
    }

    pub fn print_diff(&self, output: &mut dyn Write) -> Result<(), Failure> {
        let flags = &self.loaded.flags;
        let mut new = BoundedBuffer::new("its diff", flags.max_buffer_len());
        let rewritten = self.rewrite(&mut new)?;
        let encoding = rewritten.encoding;
        if !self.is_changed(rewritten, || Ok(&new.bytes[..]))? {
            return Ok(());
        }
        let _watchdog = flags.timeout.and_then(Watchdog::start);
        let old = self.content.reader().and_then(|old| self.shown(old, encoding)).map_err(Failure::Read)?;
        let new = if encoding.is_wide() { self.shown(&new.bytes[..], encoding) } else { Ok(new.bytes) };
        let new = new.map_err(Failure::Read)?;
        if flags.max_memory().is_some_and(|budget| diff::memory_needed(&old, &new) > budget) {
            return Err(Failure::Write(over_budget("its diff")));
        }
        diff::print(self.content.path, &old, &new, flags.timeout, output).map_err(Failure::Write)
    }

    /// The bytes that a diff shows. Lines of UTF-16 cannot stand between its ASCII.
    fn shown(&self, mut bytes: impl BufRead, encoding: Encoding) -> io::Result<Vec<u8>> {
        let mut shown = BoundedBuffer::new("its diff", self.loaded.flags.max_buffer_len());
        match encoding.is_wide() {
            true => io::copy(&mut Input::open(bytes, Some(encoding), Survey::default())?.chunks(), &mut shown)?,
            false => io::copy(&mut bytes, &mut shown)?,
        };
        Ok(shown.bytes)
    }
}

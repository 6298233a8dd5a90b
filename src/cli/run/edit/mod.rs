//! `--in-place` and `--diff`.

mod attributes;
mod backup;
mod diff;
mod draft;
mod staging;

use std::cell::Cell;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::Path;

pub use backup::{DEFAULT_SUFFIX, is_backup, parse_suffix};
use draft::{Comparison, Draft};
use retina::Options;
use staging::Spool;

use super::content::Content;
use super::encoding::Encoding;
use super::failure::Failure;
use super::filter::Filter;
use super::input::{Crlf, Input, Survey};
use super::load::Loaded;
use super::notice::Notice;
use super::output::{BoundedBuffer, Encoder, over_budget};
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

/// What came of a run whose result went into a draft.
struct Rewritten {
    encoding: Encoding,
    differs: bool,
    misreading: Option<Notice>,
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

    /// Writes the file's new bytes, with its own mark and in its own encoding, unless they are the old ones.
    fn rewrite(&self, new: &mut dyn Write) -> Result<Rewritten, Failure> {
        let filter = Filter::start(self.loaded, self.options);
        let misreading = Cell::new(None);
        let notify = |notice: Notice| {
            match notice.refusal() {
                Some(_) if self.is_found => misreading.set(Some(notice)),
                Some(refusal) => return Err(refusal),
                None => (self.warn)(notice),
            }
            Ok(())
        };
        let input = self.open(Survey::new(self.loaded.blind_spots, notify)).map_err(Failure::Read)?;
        let encoding = input.encoding;
        let mut draft = Draft::new(self.content, new).map_err(Failure::Read)?;
        draft.write_all(input.mark).map_err(Failure::Write)?;
        filter.apply(input, encoding, &mut draft)?;
        let differs = draft.finish().map_err(Failure::Write)?;
        Ok(Rewritten { encoding, differs, misreading: misreading.take() })
    }

    /// Whether it is the program that makes the new bytes differ. If so, all the rest must survive being written.
    fn is_changed<R: BufRead>(&self, run: Rewritten, new: impl FnOnce() -> io::Result<R>) -> Result<bool, Failure> {
        let flags = &self.loaded.flags;
        let is_lossy = run.encoding.has_variant_spellings() || run.misreading.is_some();
        let is_reshaped = is_lossy || flags.crlf.is_some() || flags.terminator().is_some();
        let is_copy =
            || self.compare_copy(flags.crlf, flags.terminator(), new()?).map(|difference| difference.is_none());
        let is_changed = run.differs && !(is_reshaped && is_copy().map_err(Failure::Read)?);
        match run.misreading {
            Some(notice) if !is_changed => (self.warn)(notice),
            Some(notice) => notice.refusal().map_or(Ok(()), Err).map_err(Failure::Read)?,
            None => {}
        }
        if run.encoding.has_variant_spellings() && (is_changed || !self.is_found) {
            self.check_round_trip(run.encoding).map_err(Failure::Read)?;
        }
        Ok(is_changed)
    }

    fn check_round_trip(&self, encoding: Encoding) -> io::Result<()> {
        let Some(offset) = self.compare_copy(None, None, self.content.reader()?)? else { return Ok(()) };
        Err(io::Error::other(format!("its {encoding} at byte offset {offset} would not be written back as it is")))
    }

    /// The offset at which these bytes part from what a program that changes nothing would write.
    fn compare_copy(&self, crlf: Option<Crlf>, terminator: Option<u8>, bytes: impl BufRead) -> io::Result<Option<u64>> {
        let input = self.open(Survey::default())?.with_crlf(crlf).chomped(terminator);
        let mut comparison = Comparison::new(bytes);
        comparison.write_all(input.mark)?;
        let mut encoder = Encoder::new(&mut comparison, input.encoding, input.writes_crlf.clone());
        let mut text = input.chunks().chain(terminator.as_slice());
        // A write fails at the first difference.
        while let chunk @ [_, ..] = text.fill_buf()?
            && encoder.write_all(chunk).is_ok()
        {
            let len = chunk.len();
            text.consume(len);
        }
        let is_written = text.fill_buf()?.is_empty() && encoder.finish().is_ok();
        Ok((!is_written || !comparison.is_complete()?).then_some(comparison.agreed_len))
    }

    fn open<'a>(&'a self, survey: Survey<'a>) -> io::Result<Input<'a>> {
        self.content.input(self.loaded.flags.encoding, survey)
    }
}

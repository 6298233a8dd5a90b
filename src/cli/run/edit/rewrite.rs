//! Makes a file's new bytes, and tells whether the program changed its text.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};

use super::Edit;
use super::draft::{Comparison, Draft};
use crate::cli::run::encoding::Encoding;
use crate::cli::run::failure::Failure;
use crate::cli::run::filter::Filter;
use crate::cli::run::input::{Crlf, Input, Survey};
use crate::cli::run::notice::{Doubt, Notice};
use crate::cli::run::output::Encoder;

/// What came of a run whose result went into a draft.
pub struct Rewritten {
    change: Change,
    differs: bool,
    misreading: Option<Notice>,
}

/// How the new bytes are written, and what speaks against them.
#[derive(Clone, Copy)]
pub struct Change {
    pub mark: &'static [u8],
    pub encoding: Encoding,
    pub doubt: Option<Doubt>,
}

impl Edit<'_> {
    /// Writes the file's new bytes, with its own mark and in its own encoding, unless they are the old ones.
    pub(super) fn rewrite(&self, new: &mut dyn Write) -> Result<Rewritten, Failure> {
        let filter = Filter::start(self.loaded, self.options);
        let misreading = Cell::new(None);
        let notify = |notice: Notice| {
            match notice.refuse() {
                Err(_) if self.is_found => misreading.set(misreading.take().or(Some(notice))),
                Err(refusal) => return Err(refusal),
                Ok(()) => (self.warn)(notice),
            }
            Ok(())
        };
        let input = self.open(Survey::new(self.loaded.blind_spots, notify)).map_err(Failure::Read)?;
        let input = input.with_crlf(self.loaded.flags.crlf, notify);
        let (mark, encoding) = (input.mark, input.encoding);
        let mut draft = Draft::new(self.content, new).map_err(Failure::Read)?;
        draft.write_all(mark).map_err(Failure::Write)?;
        let doubt = filter.apply(input, encoding, None, &mut draft)?;
        let differs = draft.finish().map_err(Failure::Write)?;
        Ok(Rewritten { change: Change { mark, encoding, doubt }, differs, misreading: misreading.take() })
    }

    /// `None` unless it is the program that makes the new bytes differ. If it is, all the rest must survive being written.
    pub(super) fn change<R: BufRead>(
        &self,
        run: Rewritten,
        new: impl FnOnce() -> io::Result<R>,
    ) -> Result<Option<Change>, Failure> {
        let flags = &self.loaded.flags;
        let is_lossy = run.change.encoding.has_variant_spellings() || run.misreading.is_some();
        let is_reshaped = is_lossy || flags.crlf.is_some() || flags.terminator().is_some();
        let is_copy =
            || self.compare_copy(flags.crlf, flags.terminator(), new()?).map(|difference| difference.is_none());
        let is_changed = run.differs && !(is_reshaped && is_copy().map_err(Failure::Read)?);
        match run.misreading {
            Some(notice) if !is_changed => (self.warn)(notice),
            Some(notice) => notice.refuse().map_err(Failure::Read)?,
            None => {}
        }
        if run.change.encoding.has_variant_spellings() && (is_changed || !self.is_found) {
            self.check_round_trip(run.change.encoding).map_err(Failure::Read)?;
        }
        Ok(is_changed.then_some(run.change))
    }

    fn check_round_trip(&self, encoding: Encoding) -> io::Result<()> {
        let Some(offset) = self.compare_copy(None, None, self.content.reader()?)? else { return Ok(()) };
        Err(io::Error::other(format!("its {encoding} at byte offset {offset} would not be written back as it is")))
    }

    /// The offset at which these bytes part from what a program that changes nothing would write.
    fn compare_copy(&self, crlf: Option<Crlf>, terminator: Option<u8>, bytes: impl BufRead) -> io::Result<Option<u64>> {
        let input = self.open(Survey::default())?.with_crlf(crlf, |_| Ok(())).chomped(terminator);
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

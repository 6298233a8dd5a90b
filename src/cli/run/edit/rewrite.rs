//! Makes a file's new bytes, and tells whether the program changed its text.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};

use super::Edit;
use super::draft::{Comparison, Draft};
use crate::cli::run::encoding::Encoding;
use crate::cli::run::failure::Failure;
use crate::cli::run::filter::Filter;
use crate::cli::run::input::{Crlf, Input, Survey};
use crate::cli::run::notice::Notice;
use crate::cli::run::output::Encoder;

/// What came of a run whose result went into a draft.
pub struct Rewritten {
    pub encoding: Encoding,
    differs: bool,
    misreading: Option<Notice>,
}

impl Edit<'_> {
    /// Writes the file's new bytes, with its own mark and in its own encoding, unless they are the old ones.
    pub(super) fn rewrite(&self, new: &mut dyn Write) -> Result<Rewritten, Failure> {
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
    pub(super) fn is_changed<R: BufRead>(
        &self,
        run: Rewritten,
        new: impl FnOnce() -> io::Result<R>,
    ) -> Result<bool, Failure> {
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

//! `--in-place`, and what shows its effect: `--diff` and `--check`.

mod attributes;
mod backup;
mod confirm;
mod diff;
mod draft;
mod rewrite;
mod staging;

use std::io::{self, BufRead, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use confirm::has_user_quit;
use diff::{Diff, Look};
use draft::Comparison;
use retina::Options;
use retina::harness::decode_strictly;
use rewrite::Change;
use staging::Spool;

use super::content::Content;
use super::encoding::{Encoding, Unicode};
use super::failure::Failure;
use super::flags::DEFAULT_SUFFIX;
use super::input::{Input, Survey};
use super::load::Loaded;
use super::notice::{Doubt, Notice};
use super::output::{BoundedBuffer, Encoder, over_budget};
use super::status;
use super::watchdog::Watchdog;
use crate::cli::{interrupts, message};

pub enum Outcome {
    Done,
    Replaced,
    /// It would change, but `--require-match` has seen no match so far.
    Withheld,
    /// A walk found it, but it is binary.
    Skipped,
}

/// Gives a file a new text as `--in-place` does: in one step, with its mark and attributes, and only if it is as it was.
pub fn replace_file(path: &Path, old: &[u8], text: &str) -> io::Result<()> {
    replace_as(path, old, text, Encoding::UTF8, None).map(drop)
}

/// The same for a program, which is ISO 8859-1 if it has no mark and is not UTF-8, and stays so.
pub fn replace_program(path: &Path, old: &[u8], text: &str) -> io::Result<()> {
    match (Unicode::of_mark(old), decode_strictly(old.to_vec())) {
        (_, Ok(_)) => replace_file(path, old, text),
        (Some(_), Err(line)) => Err(io::Error::other(format!("line {line} is not valid in its encoding"))),
        (None, Err(_)) => {
            let latin1: Option<Vec<u8>> = text.chars().map(|character| u8::try_from(character).ok()).collect();
            let reads_back = |bytes: &Vec<u8>| bytes.is_ascii() || str::from_utf8(bytes).is_err();
            let mut new = Spool::beside(path);
            new.write_all(&latin1.filter(reads_back).unwrap_or_else(|| text.into()))?;
            commit(new, &unchanged(path, old)?, None).map(drop)
        }
    }
}

/// The same with a backup, whose path it gives. A file without a mark is written as UTF-8, unless it `is_latin1`.
pub fn replace_with_backup(path: &Path, old: &[u8], text: &str, is_latin1: bool) -> io::Result<Option<PathBuf>> {
    let unmarked = if is_latin1 { Encoding::Legacy(encoding_rs::WINDOWS_1252) } else { Encoding::UTF8 };
    replace_as(path, old, text, unmarked, Some(DEFAULT_SUFFIX))
}

fn replace_as(
    path: &Path,
    old: &[u8],
    text: &str,
    unmarked: Encoding,
    backup_suffix: Option<&str>,
) -> io::Result<Option<PathBuf>> {
    let content = unchanged(path, old)?;
    let marked = Unicode::of_mark(old);
    let (mark, encoding) = (marked.map_or(&[][..], Unicode::mark), marked.map_or(unmarked, Encoding::Unicode));
    commit(encoded(path, mark, encoding, text.as_bytes())?, &content, backup_suffix)
}

fn unchanged<'a>(path: &'a Path, old: &[u8]) -> io::Result<Content<'a>> {
    let content = Content::of_any(path)?;
    let mut comparison = Comparison::new(content.reader()?);
    if comparison.write_all(old).is_err() || !comparison.is_complete()? {
        return Err(staging::changed_meanwhile());
    }
    drop(comparison);
    Ok(content)
}

fn encoded<'a>(path: &'a Path, mark: &[u8], encoding: Encoding, text: &[u8]) -> io::Result<Spool<'a>> {
    let mut bytes = Spool::beside(path);
    bytes.write_all(mark)?;
    let mut encoder = Encoder::new(&mut bytes, encoding, Default::default());
    encoder.write_all(text).and_then(|()| encoder.finish()).map(|()| bytes)
}

/// Either replaces the file and gives the path of its backup, or leaves nothing behind.
fn commit(new: Spool<'_>, old: &Content<'_>, backup_suffix: Option<&str>) -> io::Result<Option<PathBuf>> {
    let _deferral = interrupts::defer();
    let backup = backup_suffix.map(|suffix| backup::make(old, suffix)).transpose()?;
    new.replace(old).inspect_err(|_| _ = backup.as_ref().map(std::fs::remove_file))?;
    Ok(backup)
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
    pub fn run(&self, output: &mut dyn Write) -> Result<Outcome, Failure> {
        if self.loaded.flags.replaces() { self.replace() } else { self.preview(output) }
    }

    fn replace(&self) -> Result<Outcome, Failure> {
        let Loaded { flags, has_warning, .. } = self.loaded;
        let mut new = BufWriter::new(Spool::beside(self.content.path));
        let rewritten = self.rewrite(&mut new)?;
        let new = new.into_inner().map_err(|error| Failure::Write(error.into_error()))?;
        let Some(change) = self.change(rewritten, || new.reader())? else { return Ok(Outcome::Done) };
        if self.awaits_match() {
            return Ok(Outcome::Withheld);
        }
        let new = if flags.confirm { self.confirmed(new, change).map_err(Failure::Write)? } else { Some(new) };
        let Some(new) = new else { return Ok(Outcome::Done) };
        let doubt = has_warning.then_some(Doubt::Warning).or(change.doubt);
        let suffix = flags.backup.as_deref().or(doubt.map(|_| DEFAULT_SUFFIX));
        if let Some((backup, doubt)) = commit(new, self.content, suffix).map_err(Failure::Write)?.zip(doubt) {
            (self.warn)(Notice::Backup(backup, doubt));
        }
        if attributes::has_hard_links(&self.content.metadata) {
            (self.warn)(Notice::HardLinks);
        }
        Ok(Outcome::Replaced)
    }

    /// With status 3, no file has changed.
    fn awaits_match(&self) -> bool {
        self.loaded.flags.require_match && !status::has_matched()
    }

    /// The new bytes with only the hunks that the user accepts, if there are any.
    fn confirmed<'a>(&'a self, new: Spool<'a>, change: Change) -> io::Result<Option<Spool<'a>>> {
        let old_text = self.held(self.content.reader()?, Some(change.encoding))?;
        let new_text = self.held(new.reader()?, Some(change.encoding))?;
        let diff = self.diff(&old_text, &new_text)?;
        let accepted = confirm::ask(self.content.path, &diff)?;
        match (accepted.contains(&true), accepted.contains(&false)) {
            (false, _) => Ok(None),
            (true, false) => Ok(Some(new)),
            (true, true) => {
                encoded(self.content.path, change.mark, change.encoding, &diff.applied(&accepted)).map(Some)
            }
        }
    }

    fn preview(&self, output: &mut dyn Write) -> Result<Outcome, Failure> {
        let flags = &self.loaded.flags;
        let mut new = BoundedBuffer::new(if flags.diff { "its diff" } else { "its result" }, flags.max_buffer_len());
        let rewritten = self.rewrite(&mut new)?;
        let Some(change) = self.change(rewritten, || Ok(&new.bytes[..]))? else { return Ok(Outcome::Done) };
        if flags.check && self.awaits_match() {
            return Ok(Outcome::Withheld);
        } else if flags.check {
            status::note_change();
        }
        let _watchdog = flags.timeout.and_then(Watchdog::start);
        let printed = match flags.diff {
            true => self.print_diff(new.bytes, change.encoding, output),
            false => output.write_all((message::printable(self.content.path) + "\n").as_bytes()),
        };
        printed.map(|()| Outcome::Done).map_err(Failure::Write)
    }

    fn print_diff(&self, new: Vec<u8>, encoding: Encoding, output: &mut dyn Write) -> io::Result<()> {
        // Lines of UTF-16 cannot stand between the ASCII of a diff.
        let wide = Some(encoding).filter(|encoding| encoding.is_wide());
        let old = self.held(self.content.reader()?, wide)?;
        let new = if wide.is_some() { self.held(&new[..], wide)? } else { new };
        self.diff(&old, &new)?.print(self.content.path, Look::of(&io::stdout()), output)
    }

    fn diff<'a>(&self, old: &'a [u8], new: &'a [u8]) -> io::Result<Diff<'a>> {
        let flags = &self.loaded.flags;
        if flags.max_memory().is_some_and(|budget| diff::memory_needed(old, new) > budget) {
            return Err(over_budget("its diff"));
        }
        Diff::new(old, new, flags.timeout)
    }

    /// One side of a diff: the bytes as they are, or decoded from an encoding.
    fn held(&self, mut bytes: impl BufRead, encoding: Option<Encoding>) -> io::Result<Vec<u8>> {
        let mut held = BoundedBuffer::new("its diff", self.loaded.flags.max_buffer_len());
        match encoding {
            Some(_) => io::copy(&mut Input::open(bytes, encoding, Survey::default())?.chunks(), &mut held)?,
            None => io::copy(&mut bytes, &mut held)?,
        };
        Ok(held.bytes)
    }
}

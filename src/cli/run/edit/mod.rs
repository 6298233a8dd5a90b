//! `--in-place` and `--diff`.

mod attributes;
mod diff;
mod draft;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use draft::Draft;

use super::encoding::Encoding;
use super::failure::Failure;
use super::load::Loaded;
use super::{filter, input};
use crate::cli::message;

pub fn replace(loaded: &Loaded, path: &Path, name: &str) -> Result<(), Failure> {
    // A symlink stays, and the file that it leads to is replaced.
    let target = fs::canonicalize(path).map_err(Failure::Read)?;
    let file = open_regular(&target).map_err(Failure::Read)?;
    let mut draft = Draft::new(&target).map_err(Failure::Read)?;
    rewrite(loaded, &file, path, name, &mut draft)?;
    let has_other_names = file.metadata().is_ok_and(|metadata| attributes::has_hard_links(&metadata));
    if draft.commit().map_err(Failure::Write)? && has_other_names && loaded.flags.warns() {
        message::warning(&format!("{name} had other hard links, which keep the old text"), None);
    }
    Ok(())
}

pub fn print_diff(loaded: &Loaded, path: &Path, name: &str, stdout: &mut dyn Write) -> Result<(), Failure> {
    let (mut old, mut new) = (Vec::new(), Vec::new());
    open_regular(path).and_then(|mut file| file.read_to_end(&mut old)).map_err(Failure::Read)?;
    let encoding = rewrite(loaded, &old[..], path, name, &mut new)?;
    // Lines of UTF-16 cannot stand between the ASCII of a diff.
    if encoding.is_wide() {
        (old, new) = (as_utf8(&old, encoding), as_utf8(&new, encoding));
    }
    diff::print(path, &old, &new, message::has_colour(&io::stdout()), stdout).map_err(Failure::Write)
}

/// Writes the file's new bytes, with its own mark and in its own encoding, which is returned.
fn rewrite(loaded: &Loaded, old: impl Read, path: &Path, name: &str, new: &mut dyn Write) -> Result<Encoding, Failure> {
    let input = input::open(old, name, loaded).map_err(Failure::Read)?;
    let encoding = input.encoding;
    check_round_trip(path, encoding).map_err(Failure::Read)?;
    new.write_all(input.mark).map_err(Failure::Write)?;
    filter::apply(loaded, input, encoding, new).map(|()| encoding)
}

/// Looks before it opens, because opening a named pipe would wait for a writer.
fn open_regular(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a regular file")) }
}

/// The East Asian encodings have several spellings for some characters, and write only one.
fn check_round_trip(path: &Path, encoding: Encoding) -> io::Result<()> {
    let Encoding::Whatwg(encoding) = encoding else { return Ok(()) };
    if encoding.is_single_byte() || encoding.output_encoding() == encoding_rs::UTF_8 {
        return Ok(());
    }
    let bytes = fs::read(path)?;
    // Malformed bytes are reported with their place once the run reads them.
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(&bytes) else { return Ok(()) };
    let (again, ..) = encoding.encode(&text);
    if again == bytes {
        return Ok(());
    }
    let offset = bytes.iter().zip(&*again).take_while(|(old, new)| old == new).count();
    Err(io::Error::other(format!("its {} at byte offset {offset} would not be written back as it is", encoding.name())))
}

fn as_utf8(bytes: &[u8], encoding: Encoding) -> Vec<u8> {
    let mark = if Encoding::of_mark(bytes).is_some() { &[] } else { encoding.mark() };
    retina::decode(&[mark, bytes].concat()).into_owned().into_bytes()
}

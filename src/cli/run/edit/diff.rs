//! Unified diffs that `patch -p0` and `git apply -p0` apply.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::time::{Duration, Instant};

use clap::builder::styling::{AnsiColor, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp};

use crate::cli::message;

const CONTEXT_LINES: usize = 3;

/// After this the search settles for a longer diff, which is just as correct.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(1);

/// An upper estimate of what the search keeps for each line of either text.
const BYTES_PER_LINE: usize = 128;

pub fn memory_needed(old: &[u8], new: &[u8]) -> usize {
    old.len() + new.len() + search_memory(old, new)
}

fn search_memory(old: &[u8], new: &[u8]) -> usize {
    (bytecount::count(old, b'\n') + bytecount::count(new, b'\n')).saturating_mul(BYTES_PER_LINE)
}

/// How a diff is shown on a stream.
#[derive(Clone, Copy)]
pub struct Look {
    has_colour: bool,
    is_terminal: bool,
}

impl Look {
    pub fn of(stream: &impl IsTerminal) -> Self {
        Self { has_colour: message::has_colour(stream), is_terminal: stream.is_terminal() }
    }
}

pub struct Diff<'a> {
    old: Vec<&'a [u8]>,
    new: Vec<&'a [u8]>,
    hunks: Vec<Vec<DiffOp>>,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a [u8], new: &'a [u8], timeout: Option<Duration>) -> io::Result<Self> {
        // The search would abort the process if the machine refused it memory.
        Vec::<u8>::new().try_reserve_exact(search_memory(old, new))?;
        // The crate's own lines also end at a lone CR, which `patch` would not follow.
        let [old, new] = [old, new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
        let deadline = Instant::now() + timeout.map_or(MAX_SEARCH_TIME, |timeout| MAX_SEARCH_TIME.min(timeout / 2));
        let operations = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline));
        Ok(Self { old, new, hunks: similar::group_diff_ops(operations, CONTEXT_LINES) })
    }

    pub fn hunk_count(&self) -> usize {
        self.hunks.len()
    }

    pub fn print(&self, path: &Path, look: Look, output: &mut dyn Write) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(64 << 10, output);
        writeln!(output, "--- {0}\n+++ {0}", header_name(path))?;
        (0..self.hunks.len()).try_for_each(|index| self.print_hunk(index, look, &mut output))?;
        output.flush()
    }

    pub fn print_hunk(&self, index: usize, look: Look, output: &mut impl Write) -> io::Result<()> {
        let styled = |hue: AnsiColor| if look.has_colour { hue.on_default() } else { Style::new() };
        let style = styled(AnsiColor::Cyan);
        writeln!(output, "{style}{}{style:#}", UnifiedHunkHeader::new(&self.hunks[index]))?;
        for change in self.changes(index) {
            let style = match change.tag() {
                ChangeTag::Equal => Style::new(),
                ChangeTag::Delete => styled(AnsiColor::Red),
                ChangeTag::Insert => styled(AnsiColor::Green),
            };
            let content = change.value().strip_suffix(b"\n");
            write!(output, "{style}{}", change.tag())?;
            match content.unwrap_or(change.value()) {
                line if look.is_terminal => output.write_all(for_terminal(line).as_bytes())?,
                line => output.write_all(line)?,
            }
            writeln!(output, "{style:#}")?;
            if content.is_none() {
                writeln!(output, r"\ No newline at end of file")?;
            }
        }
        Ok(())
    }

    /// The old text with only the hunks that are accepted.
    pub fn applied(&self, accepted: &[bool]) -> Vec<u8> {
        let (mut text, mut next_old) = (Vec::new(), 0);
        for change in (0..self.hunks.len()).filter(|&index| accepted[index]).flat_map(|index| self.changes(index)) {
            // A hunk starts with an old line, unless it starts the file.
            if let Some(old) = change.old_index() {
                text.extend(self.old[next_old..old].iter().copied().flatten());
                next_old = old + 1;
            }
            if change.tag() != ChangeTag::Delete {
                text.extend_from_slice(change.value());
            }
        }
        text.extend(self.old[next_old..].iter().copied().flatten());
        text
    }

    fn changes(&self, index: usize) -> impl Iterator<Item = similar::Change<&'a [u8]>> {
        self.hunks[index].iter().flat_map(|operation| operation.iter_changes(&self.old, &self.new))
    }
}

/// A line with everything escaped that a terminal would obey, except for tabs.
fn for_terminal(line: &[u8]) -> String {
    String::from_utf8_lossy(line).split('\t').map(message::printable).collect::<Vec<_>>().join("\t")
}

/// The path as `diff` writes it: with `/` on every system, and quoted as in C if it would otherwise be misread.
fn header_name(path: &Path) -> String {
    let shown = message::printable(path);
    if path.as_os_str() == &*shown && !shown.contains([' ', '"']) {
        return shown.replace(MAIN_SEPARATOR, "/");
    }
    let escape = |&byte: &u8| match byte {
        _ if char::from(byte) == MAIN_SEPARATOR => "/".to_owned(),
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", path.as_os_str().as_encoded_bytes().iter().map(escape).collect::<String>())
}

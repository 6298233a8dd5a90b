//! Unified diffs that `patch -p0` applies.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use clap::builder::styling::{AnsiColor, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag};

use crate::cli::message;

const CONTEXT_LINES: usize = 3;

/// After this the search settles for a longer diff, which is just as correct.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn print(path: &Path, old: &[u8], new: &[u8], colour: bool, output: &mut dyn Write) -> io::Result<()> {
    if old == new {
        return Ok(());
    }
    // The crate's own lines also end at a lone CR, which `patch` would not follow.
    let [old, new] = [old, new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let operations =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + PATIENCE));

    let styled = |hue: AnsiColor| if colour { hue.on_default() } else { Style::new() };
    let mut output = BufWriter::with_capacity(64 << 10, output);
    writeln!(output, "--- {0}\n+++ {0}", header_name(path))?;
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        let style = styled(AnsiColor::Cyan);
        writeln!(output, "{style}{}{style:#}", UnifiedHunkHeader::new(&hunk))?;
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let style = match change.tag() {
                ChangeTag::Equal => Style::new(),
                ChangeTag::Delete => styled(AnsiColor::Red),
                ChangeTag::Insert => styled(AnsiColor::Green),
            };
            let content = change.value().strip_suffix(b"\n");
            write!(output, "{style}{}", change.tag())?;
            output.write_all(content.unwrap_or(change.value()))?;
            writeln!(output, "{style:#}")?;
            if content.is_none() {
                writeln!(output, r"\ No newline at end of file")?;
            }
        }
    }
    output.flush()
}

/// The path as `diff` writes it: quoted as in C, if it would otherwise be misread.
fn header_name(path: &Path) -> String {
    let shown = message::printable(path);
    if path.as_os_str() == &*shown && !shown.contains([' ', '"']) {
        return shown;
    }
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", path.as_os_str().as_encoded_bytes().iter().map(escape).collect::<String>())
}

//! What the bytes of a program tell: what input it expects, and whether it was saved in a way that changes it.

use std::borrow::Cow;

use super::accents::Accents;
use super::encoding::{Encoding, Unicode};
use crate::cli::message;

const SAVE_AS_UTF8: Option<&str> = Some("save the program as UTF-8");
const SAVE_WITH_LF: Option<&str> = Some(r"save it with LF line ends, and write `\r` for a CR in a regex");

/// What a program does not provide for, and would mishandle in its input.
#[derive(Clone, Copy, Default)]
pub struct BlindSpots {
    pub crlf: bool,
    pub lone_cr: bool,
    pub accents: Option<Accents>,
    /// Unless records end in NUL, many of them are a sign of UTF-16.
    pub nul: bool,
}

pub struct ProgramText<'a> {
    bytes: &'a [u8],
    text: Cow<'a, str>,
}

impl<'a> ProgramText<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, text: retina::decode(bytes) }
    }

    pub fn blind_spots(&self, is_script: bool) -> BlindSpots {
        let lines = self.text.lines().skip(is_script.into());
        let lines = lines.filter(|line| !(is_script && line.starts_with("## ")));
        let uses = |accents: Accents| lines.clone().any(|line| accents.find(line.as_bytes()).is_some());
        let accents = match (uses(Accents::Composed), uses(Accents::Decomposed)) {
            (true, false) if !self.text.contains(r"\p{M") && !self.text.contains(r"\u03") => Some(Accents::Decomposed),
            (false, true) => Some(Accents::Composed),
            _ => None,
        };
        let ignores_cr = !lines.clone().any(mentions_cr);
        BlindSpots { crlf: ignores_cr, lone_cr: ignores_cr, accents, nul: true }
    }

    pub fn warn_of_damage(&self, name: &str) {
        if let Some(problem) = self.encoding_problem() {
            message::warning(&format!("{name} {problem}"), SAVE_AS_UTF8);
        } else if let Some(problem) = self.line_end_problem() {
            message::warning(&format!("{name} {problem}"), SAVE_WITH_LF);
        }
    }

    fn encoding_problem(&self) -> Option<String> {
        let marked = Unicode::of_mark(self.bytes);
        if marked.is_none()
            && let Some(encoding) = Encoding::guess_wide(self.bytes)
        {
            return Some(format!("looks like {encoding} from line 1 on, but has no byte order mark to be read so"));
        }
        let offset = str::from_utf8(self.bytes).err()?.valid_up_to();
        let line_at = |offset| 1 + memchr::memchr_iter(b'\n', &self.bytes[..offset]).count();
        let line = line_at(offset);
        match marked {
            Some(Unicode::Utf8) => Some(format!("is not valid UTF-8 at line {line}, where it is read as U+FFFD")),
            Some(_) => None,
            None if self.bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => {
                Some(format!("is not valid UTF-8 at line {line}, so all of it is read as ISO 8859-1"))
            }
            // Plain ISO 8859-1 is how golfers save programs. These bytes are the quotes and dashes of windows-1252.
            None => self.bytes.iter().position(|byte| (0x80..0xA0).contains(byte)).map(|offset| {
                let (byte, line) = (self.bytes[offset], line_at(offset));
                format!("is read as ISO 8859-1, in which the byte 0x{byte:02X} at line {line} is a control character")
            }),
        }
    }

    fn line_end_problem(&self) -> Option<String> {
        let first_cr = self.text.find('\r')?;
        if !self.text.contains('\n') {
            return Some("has a CR but no LF, so it is all one line".to_owned());
        }
        let first_crlf = first_cr + self.text[first_cr..].find("\r\n")?;
        let line = 1 + self.text[..first_crlf].matches('\n').count();
        (self.text.matches("\r\n").count() < self.text.matches('\n').count())
            .then(|| format!("mixes LF and CRLF line ends, so the CR that ends line {line} is part of the program"))
    }
}

/// As itself or as an escape.
fn mentions_cr(line: &str) -> bool {
    const ESCAPES: [&str; 9] = ["r", "x0d", "x0D", "u000d", "u000D", "cm", "cM", "015", "15"];
    let mut escapes = line.split(r"\\").flat_map(|part| part.split('\\').skip(1));
    line.contains('\r') || escapes.any(|rest| ESCAPES.iter().any(|escape| rest.starts_with(escape)))
}

//! The warnings about one input.

use std::io;
use std::path::PathBuf;

use super::accents::Accents;
use super::encoding::Encoding;
use crate::cli::message;

pub enum Notice {
    /// It has no byte order mark, but looks as if it were in this encoding.
    Unmarked(Encoding),
    Malformed {
        encoding: Encoding,
        line: usize,
        offset: usize,
    },
    Crlf {
        line: usize,
    },
    OnlyCr,
    OtherAccents {
        found: Accents,
        line: usize,
    },
    HardLinks,
    /// It was kept under this name, though nobody asked.
    Backup(PathBuf),
}

impl Notice {
    /// The error for a file that was not read as it is meant. Writing it back would destroy what was lost.
    pub fn refusal(&self) -> Option<io::Error> {
        let (problem, help) = self.wording("it");
        let is_misreading = matches!(self, Self::Unmarked(_) | Self::Malformed { .. });
        is_misreading.then(|| io::Error::other(format!("{problem}; {}", help.unwrap_or_default())))
    }

    /// Whether it is about how the file was saved, which a whole tree may have in common.
    pub fn is_about_format(&self) -> bool {
        matches!(self, Self::Crlf { .. } | Self::OnlyCr | Self::OtherAccents { .. })
    }

    pub fn print(&self, name: &str) {
        let (problem, help) = self.wording(name);
        let effect = match self {
            Self::Unmarked(_) => ", so it is read as UTF-8",
            Self::Malformed { .. } => ", and such bytes are read as U+FFFD",
            _ => "",
        };
        message::warning(&(problem + effect), help.as_deref());
    }

    /// The problem, and what helps.
    fn wording(&self, name: &str) -> (String, Option<String>) {
        match self {
            Self::Unmarked(guess) => (
                format!("{name} looks like {guess} from line 1 on, but has no byte order mark"),
                Some(format!("read it with `--encoding {}`", guess.to_string().to_lowercase())),
            ),
            Self::Malformed { encoding, line, offset } => {
                let how =
                    if *encoding == Encoding::UTF8 { ", as in `--encoding latin1`" } else { " with `--encoding`" };
                (
                    format!("{name} is not valid {encoding} at line {line} (byte offset {offset})"),
                    Some(format!("name its encoding{how}")),
                )
            }
            Self::Crlf { line } => (
                format!(r"line {line} of {name} ends in CRLF, but the program never mentions `\r`"),
                Some(
                    "`--crlf` reads CRLF as LF, and writes LF as CRLF; `--crlf=auto` does so where a file has CRLF"
                        .into(),
                ),
            ),
            Self::OnlyCr => (
                format!("the lines of {name} end in CR alone, so to the program they are one line"),
                Some(r"turn each CR into LF first, as `tr '\r' '\n'` does".into()),
            ),
            Self::OtherAccents { found, line } => {
                let forms = ["single characters (NFC)", "combining marks (NFD)"];
                let [own, other] = if *found == Accents::Composed { forms } else { [forms[1], forms[0]] };
                (
                    format!("line {line} of {name} has accents as {own}, but the program has them as {other}"),
                    Some("the two forms do not match each other; save both files in the same one".into()),
                )
            }
            Self::HardLinks => (format!("{name} had other hard links, which keep the old text"), None),
            Self::Backup(path) => {
                (format!("{name} is replaced, and its old text is kept in {}", message::printable(path)), None)
            }
        }
    }
}

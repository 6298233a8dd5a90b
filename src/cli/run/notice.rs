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
    /// Under `--crlf=auto`, this line ends otherwise than the first.
    MixedEnds {
        line: usize,
        is_crlf: bool,
    },
    OtherAccents {
        found: Accents,
        line: usize,
    },
    HardLinks,
    /// Its old text was kept under this name, for this reason.
    Backup(PathBuf, Doubt),
}

/// A sign that an edit loses text by mistake.
#[derive(Clone, Copy)]
pub enum Doubt {
    Warning,
    PrintedNothing,
    DigitlessCount,
}

impl Notice {
    /// Fails for a file that was not read as it is meant. Writing it back would destroy what was lost.
    pub fn refuse(&self) -> io::Result<()> {
        let (problem, help) = self.wording("it");
        let is_misreading = matches!(self, Self::Unmarked(_) | Self::Malformed { .. } | Self::MixedEnds { .. });
        if is_misreading { Err(io::Error::other(format!("{problem}; {}", help.unwrap_or_default()))) } else { Ok(()) }
    }

    /// Whether it is about how the file was saved, which a whole tree may have in common.
    pub fn is_about_format(&self) -> bool {
        matches!(self, Self::Crlf { .. } | Self::OnlyCr | Self::MixedEnds { .. } | Self::OtherAccents { .. })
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
            Self::MixedEnds { line, is_crlf } => {
                let [first, other] = if *is_crlf { ["LF", "CRLF"] } else { ["CRLF", "LF"] };
                (
                    format!("{name} mixes line ends: line 1 has {first}, and line {line} has {other}"),
                    Some("without `--crlf=auto`, each line keeps the end that it has".into()),
                )
            }
            Self::OtherAccents { found, line } => {
                let forms = ["single characters (NFC)", "combining marks (NFD)"];
                let [own, other] = if *found == Accents::Composed { forms } else { [forms[1], forms[0]] };
                (
                    format!("line {line} of {name} has accents as {own}, but the program has them as {other}"),
                    Some("the two forms do not match each other; save both files in the same one".into()),
                )
            }
            Self::HardLinks => (format!("{name} had other hard links, which keep the old text"), None),
            Self::Backup(path, doubt) => {
                let (reason, help) = match doubt {
                    Doubt::Warning => ("the program may have a mistake", None),
                    Doubt::PrintedNothing => ("the program printed nothing for it", None),
                    Doubt::DigitlessCount => (
                        "a repetition gave nothing, as its count held no digit",
                        Some("for a plain star write `$*`, or use `-S`, where a star is plain text".into()),
                    ),
                };
                let path = message::printable(path);
                (format!("{name} is replaced, but {reason}, so its old text is kept in {path}"), help)
            }
        }
    }
}

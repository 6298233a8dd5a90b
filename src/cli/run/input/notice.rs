//! What is said about an input that will not be read as its owner means it.

use std::io;

use crate::cli::message;
use crate::cli::run::accents::Accents;
use crate::cli::run::encoding::Encoding;
use crate::cli::run::flags::Flags;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reaction {
    Ignore,
    Warn,
    /// Writing the text back would destroy what could not be decoded.
    Refuse,
}

#[derive(Clone, Copy)]
pub struct Notices<'a> {
    name: &'a str,
    to_misreading: Reaction,
}

impl<'a> Notices<'a> {
    pub fn new(name: &'a str, flags: &Flags) -> Self {
        let otherwise = if flags.warns() { Reaction::Warn } else { Reaction::Ignore };
        Self { name, to_misreading: if flags.edits() { Reaction::Refuse } else { otherwise } }
    }

    pub fn without_misreadings(self) -> Self {
        Self { to_misreading: Reaction::Ignore, ..self }
    }

    pub fn minds_misreading(&self) -> bool {
        self.to_misreading != Reaction::Ignore
    }

    pub fn unmarked(&mut self, guess: Encoding) -> io::Result<()> {
        let problem = format!("looks like {guess} from line 1 on, but has no byte order mark");
        let help = format!("read it with `--encoding {}`", guess.to_string().to_lowercase());
        self.misreading(&problem, "so it is read as UTF-8", &help)
    }

    pub fn malformed(&mut self, encoding: Encoding, line: usize, offset: usize) -> io::Result<()> {
        let problem = format!("is not valid {encoding} at line {line} (byte offset {offset})");
        let example = if encoding == Encoding::UTF8 { ", as in `--encoding latin1`" } else { " with `--encoding`" };
        self.misreading(&problem, "and such bytes are read as U+FFFD", &format!("name its encoding{example}"))
    }

    /// Only the first is worth a message.
    fn misreading(&mut self, problem: &str, effect: &str, help: &str) -> io::Result<()> {
        match self.to_misreading {
            Reaction::Refuse => return Err(io::Error::other(format!("it {problem}; {help}"))),
            Reaction::Warn => message::warning(&format!("{} {problem}, {effect}", self.name), Some(help)),
            Reaction::Ignore => {}
        }
        self.to_misreading = Reaction::Ignore;
        Ok(())
    }

    pub fn crlf(&self, line: usize) {
        let problem = format!(r"line {line} of {} ends in CRLF, but the program never mentions `\r`", self.name);
        message::warning(&problem, Some("`--crlf` reads CRLF as LF, and writes LF as CRLF"));
    }

    pub fn other_accents(&self, found: Accents, line: usize) {
        let forms = ["single characters (NFC)", "combining marks (NFD)"];
        let [own, other] = if found == Accents::Composed { forms } else { [forms[1], forms[0]] };
        let problem = format!("line {line} of {} has accents as {own}, but the program has them as {other}", self.name);
        message::warning(&problem, Some("the two forms do not match each other; save both files in the same one"));
    }

    pub fn only_cr(&self) {
        let problem = format!("the lines of {} end in CR alone, so to the program they are one line", self.name);
        message::warning(&problem, Some(r"turn each CR into LF first, as `tr '\r' '\n'` does"));
    }
}

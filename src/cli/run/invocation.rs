//! Which words are a run's options: some come from a script's `#!` line, and `--exact` ignores others.

use std::ffi::OsString;
use std::path::Path;

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use retina::Source;

use super::flags::Flags;
use crate::cli::{source, usage};

pub struct Invocation {
    pub flags: Flags,
    /// What the flags were parsed from.
    pub words: Vec<OsString>,
}

impl Invocation {
    /// `None` if the words are wrong or ask for help, which the whole command line then answers.
    pub fn parse(words: &[OsString]) -> Option<Self> {
        let words = &words[usize::from(starts_with_options_of_script(words))..];
        let words = &words[usize::from(words.first().is_some_and(|word| word == "run"))..];
        Self::exact(words).or_else(|| Self::new(words.to_vec()).ok())
    }

    pub fn new(words: Vec<OsString>) -> Result<Self, clap::Error> {
        Ok(Self { flags: Flags::of_paths(&words).map_or_else(|| usage::parse(&words), Ok)?, words })
    }

    /// The words up to PROGRAM, if `--exact` is among those. The rest need not even be valid.
    fn exact(words: &[OsString]) -> Option<Self> {
        let flag = words.iter().position(|word| word == "--exact")?;
        let may_be_program = |&at: &usize| words[at - 1] == "--" || !words[at].as_encoded_bytes().starts_with(b"-");
        let mut prefixes =
            (flag + 1..words.len()).filter(may_be_program).map_while(|last| Self::new(words[..=last].to_vec()).ok());
        prefixes.find(|prefix| prefix.flags.has_program()).filter(|it| it.flags.exact && it.flags.program().is_some())
    }

    /// The flags with a script's options put first, so that those of the command line win.
    pub fn with_options_of(self, source: &Source, script: &str) -> Result<Flags, clap::Error> {
        let in_script = |mut error: clap::Error| {
            let tip = format!("this comes from the `#!` line of {script}");
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            error
        };
        let refusal = |what| wrong_usage(&format!("the `#!` line of {script} {what}"));
        let split = source.script_words().map_err(refusal)?;
        if split.is_empty() {
            return Ok(self.flags);
        }
        let split = split.iter().skip_while(|&word| word == "run").filter(|&word| word != "--");
        let own = Self::new(split.map(OsString::from).collect()).map_err(in_script)?;
        if own.flags.has_program() {
            return Err(refusal("may hold only options: no file, command, -e or --link"));
        }
        if own.flags.exact {
            return Err(refusal("has --exact, under which it would not be a script"));
        }
        usage::parse(&[own.words, self.words].concat())
    }
}

pub fn wrong_usage(message: &str) -> clap::Error {
    Flags::command().error(ErrorKind::ArgumentConflict, message)
}

/// Linux passes all the options of a `#!` line as one word, before the script's path. That word can be dropped,
/// since the options are read from the script in any case.
fn starts_with_options_of_script(words: &[OsString]) -> bool {
    let [first, path, ..] = words else { return false };
    let Some(first) = first.to_str().filter(|word| word.contains(char::is_whitespace)).map(str::trim) else {
        return false;
    };
    let has_them = |bytes| Source::new(bytes).script_options().is_some_and(|options| options.starts_with(first));
    (first.is_empty() || first.starts_with('-') || first.starts_with("run"))
        && Path::new(path).is_file()
        && source::read(path.as_ref()).is_ok_and(has_them)
}

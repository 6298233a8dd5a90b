//! Random inputs that match a regex from end to end.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::time::Duration;

use fastrand::Rng;
use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::DEFAULT_TIMEOUT;
use crate::regex::sample::{MAX_STEPS, Sampler};
use crate::regex::{Flags, Pattern};
use crate::{ErrorKind, Options, Program, Runner, Source, text};

/// For each input. Only lookarounds, conditions and anchors in odd places make a draw miss.
const ATTEMPTS: usize = 5000;
/// The most that a repeat with no upper bound adds to its minimum.
const LARGEST_SIZE: u64 = 40;
/// After this many known texts in a row, the rest are taken from the list of all, if there is one.
const REPEATS_BEFORE_LISTING: usize = 100;
/// After this many, the regex is taken to have no others.
const MOST_REPEATS: usize = 5000;
const MOST_LISTED: usize = 50_000;

/// The message is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error("invalid regex: {0}")]
    Syntax(String),
    #[error("none of {ATTEMPTS} texts drawn from the regex matches all of it; say more of it without lookarounds")]
    NoMatch,
    #[error("a text that matches the regex takes more than the limit of {MAX_STEPS} steps to draw")]
    TooLong,
    #[error("no text that matches all of the regex was drawn in {0:?}; say more of it without lookarounds")]
    Timeout(Duration),
    #[error("cannot match the regex against a text drawn from it: {0}")]
    Matching(String),
}

pub struct Generator {
    sampler: Sampler,
    /// Prints 1 if the whole input matches.
    matcher: Program,
    options: Options,
    timeout: Duration,
    all: OnceCell<Option<Vec<String>>>,
}

impl Generator {
    /// As in a program, `¶` is an LF. The matcher runs under `options`.
    pub fn new(regex: &str, options: &Options) -> Result<Self, GenerateError> {
        let units = text::units(&regex.replace('¶', "\n"));
        let pattern = Pattern::parse(&units, Flags::empty(), None);
        let sampler = Sampler::new(pattern.map_err(|error| GenerateError::Syntax(error.kind.to_string()))?);
        let comment_end =
            if Pattern::ends_in_free_spacing(&units, Flags::empty(), &Default::default()) { "¶" } else { "" };
        let source = Source::exact(format!("C`\\A(?:{}{comment_end})\\z", regex.replace('\n', "¶")));
        let matcher = Program::new(&source).map_err(|error| GenerateError::Syntax(error.to_string()))?;
        Ok(Self { sampler, matcher, options: options.clone(), timeout: DEFAULT_TIMEOUT, all: OnceCell::new() })
    }

    /// Bounds the time for drawing each text.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Whether it could have given this text.
    pub fn admits(&self, text: &str) -> bool {
        self.matches(&mut self.runner(), text).unwrap_or(false)
    }

    /// The timeout spans all its runs.
    fn runner(&self) -> Runner<'_> {
        self.matcher.runner(&self.options.clone().timeout(self.timeout))
    }

    fn matches(&self, runner: &mut Runner<'_>, text: &str) -> Result<bool, GenerateError> {
        let mut output = Vec::new();
        runner.run(text, &mut output).map(|()| output == b"1").map_err(|error| match error.kind() {
            ErrorKind::Timeout => GenerateError::Timeout(self.timeout),
            _ => GenerateError::Matching(error.to_string()),
        })
    }

    /// Every text that it can give, the shortest first, if they are few and can be listed.
    pub fn all(&self) -> Option<&[String]> {
        let list = || {
            let (mut runner, mut all) = (self.runner(), Vec::new());
            for text in self.sampler.all(MOST_LISTED)?.iter().filter_map(|units| String::from_utf16(units).ok()) {
                all.extend(self.matches(&mut runner, &text).ok()?.then_some(text));
            }
            all.sort_by_cached_key(String::len);
            Some(all)
        };
        self.all.get_or_init(list).as_deref()
    }

    /// A series of different texts, which depends only on the seed and ends when there are no more. Its first are
    /// short.
    pub fn inputs(&self, seed: u64) -> impl Iterator<Item = Result<String, GenerateError>> {
        let (mut random, mut seen, mut drawn) = (Rng::with_seed(seed), HashSet::default(), 0);
        let mut listed: Option<std::slice::Iter<'_, String>> = None;
        std::iter::from_fn(move || {
            let mut is_new = |text: &str| seen.insert(FixedState::default().hash_one(text));
            let mut runner = self.runner();
            for repeats in 0..MOST_REPEATS {
                if repeats == REPEATS_BEFORE_LISTING {
                    listed = self.all().map(<[_]>::iter);
                }
                if let Some(listed) = &mut listed {
                    return listed.find(|text| is_new(text)).cloned().map(Ok);
                }
                let size = size_after(drawn);
                drawn += 1;
                match self.draw(size, &mut random, &mut runner) {
                    Ok(text) if !is_new(&text) => {}
                    Err(GenerateError::Timeout(_)) if repeats > 0 => break,
                    outcome => return Some(outcome),
                }
            }
            None
        })
    }

    /// An endless series that grows in the same way, and may repeat itself.
    pub(crate) fn draws(&self, mut random: Rng) -> impl Iterator<Item = Result<String, GenerateError>> {
        (0..).map(move |drawn| self.draw(size_after(drawn), &mut random, &mut self.runner()))
    }

    fn draw(&self, size: u32, random: &mut Rng, runner: &mut Runner<'_>) -> Result<String, GenerateError> {
        for attempt in 0..ATTEMPTS {
            // After a miss, it may be another size that the regex needs.
            let size = if attempt == 0 { size } else { random.u32(0..=LARGEST_SIZE as u32) };
            let units = self.sampler.draw(size, random).ok_or(GenerateError::TooLong)?;
            if let Ok(text) = String::from_utf16(&units)
                && self.matches(runner, &text)?
            {
                return Ok(text);
            }
        }
        Err(GenerateError::NoMatch)
    }
}

fn size_after(drawn: u64) -> u32 {
    (2 + drawn / 2).min(LARGEST_SIZE) as u32
}

//! Random inputs that match a regex from end to end.

use fastrand::Rng;

use super::{DEFAULT_TIMEOUT, Run};
use crate::regex::sample::{MAX_STEPS, Sampler};
use crate::regex::{Flags, Pattern};
use crate::{Options, Program, Source, text};

/// For each input. Only lookarounds, conditions and anchors in odd places make a draw miss.
const ATTEMPTS: usize = 5000;
/// The most that a repeat with no upper bound adds to its minimum.
const LARGEST_SIZE: u64 = 40;

/// The message is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error("invalid regex: {0}")]
    Syntax(String),
    #[error("none of {ATTEMPTS} texts drawn from the regex matches all of it; say more of it without lookarounds")]
    NoMatch,
    #[error("a text that matches the regex takes more than the limit of {MAX_STEPS} steps to draw")]
    TooLong,
    #[error("cannot match the regex against a text drawn from it: {0}")]
    Matching(String),
}

pub struct Generator {
    sampler: Sampler,
    /// Prints 1 if the whole input matches.
    matcher: Program,
    options: Options,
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
        Ok(Self { sampler, matcher, options: options.clone().timeout(DEFAULT_TIMEOUT) })
    }

    /// Whether it could have given this text.
    pub fn admits(&self, text: &str) -> bool {
        self.matches(text).unwrap_or(false)
    }

    fn matches(&self, text: &str) -> Result<bool, GenerateError> {
        let run = Run::of(&self.matcher, &self.options, text);
        run.failure.map_or(Ok(run.output == "1"), |failure| Err(GenerateError::Matching(failure.to_string())))
    }

    /// An endless series that depends only on the seed. Its first texts are short.
    pub fn inputs(&self, seed: u64) -> impl Iterator<Item = Result<String, GenerateError>> {
        let mut random = Rng::with_seed(seed);
        (0..).map(move |done: u64| self.draw((2 + done / 2).min(LARGEST_SIZE) as u32, &mut random))
    }

    fn draw(&self, size: u32, random: &mut Rng) -> Result<String, GenerateError> {
        for attempt in 0..ATTEMPTS {
            // After a miss, it may be another size that the regex needs.
            let size = if attempt == 0 { size } else { random.u32(0..=LARGEST_SIZE as u32) };
            let units = self.sampler.draw(size, random).ok_or(GenerateError::TooLong)?;
            if let Ok(text) = String::from_utf16(&units)
                && self.matches(&text)?
            {
                return Ok(text);
            }
        }
        Err(GenerateError::NoMatch)
    }
}

//! What a comparison found, whichever its reference. `against` and `puzzles` each lay it out as text and as JSON.

use std::time::Duration;

use retina::harness::{self, Compare, Comparison, GenerateError, Generator, Trial, Verdict};

use super::clock;
use crate::cli::message::counted;
use crate::cli::puzzles::progress::watch;

pub struct Report<E> {
    pub given: Vec<Trial<E>>,
    /// For each search that found no difference, the words for the inputs that it tried.
    pub passed: Vec<String>,
    /// Whether those were all that the regex gives.
    pub tried_all: bool,
    /// The random input that ended the searches, with its number.
    pub stop: Option<(u64, Trial<E>)>,
    pub totals: Totals,
}

/// Of the rows of all answered inputs, without those tried in shrinking.
#[derive(Default)]
pub struct Totals {
    pub compared: usize,
    pub agreed: usize,
    pub time: Duration,
    pub reference_time: Duration,
}

impl Totals {
    fn count(&mut self, Comparison { time, rows, .. }: &Comparison) {
        self.compared += rows.len();
        self.agreed += rows.iter().filter(|row| matches!(row.verdict, Verdict::Agrees)).count();
        self.time += rows.iter().map(|row| row.time).sum();
        self.reference_time += *time;
    }
}

impl<E> Report<E> {
    pub fn new() -> Self {
        Self { given: Vec::new(), passed: Vec::new(), tried_all: false, stop: None, totals: Totals::default() }
    }

    pub fn add(&mut self, trial: Trial<E>) {
        trial.outcome.iter().for_each(|comparison| self.totals.count(comparison));
        self.given.push(trial);
    }

    /// Tries `count` of the inputs, or stops at the first that shows a difference or gets no answer.
    pub fn search(
        &mut self,
        activity: &'static str,
        compare: Compare<E>,
        (count, inputs): (u64, impl Iterator<Item = Result<String, GenerateError>>),
        generator: Option<&Generator>,
    ) -> Result<(), GenerateError> {
        // A blank input would show little about a fault.
        let is_valid = |text: &str| generator.map_or(!text.trim().is_empty(), |generator| generator.admits(text));
        let mut tried = 0;
        self.stop = watch(activity, |progress| {
            let inputs = (0..count).zip(inputs).inspect(|&(done, _)| progress(done, count)).map(|(_, input)| input);
            harness::search(compare, inputs.inspect(|_| tried += 1), &is_valid, &clock, |found| {
                self.totals.count(found)
            })
        })?;
        if self.stop.is_none() {
            self.tried_all = generator.and_then(Generator::all).is_some_and(|all| all.len() == tried);
            let remark = match tried as u64 {
                _ if self.tried_all => ": no others can be drawn from the regex",
                tried if tried < count => ": drawing from the regex gave no others",
                _ => "",
            };
            self.passed.push(format!("{}{remark}", counted(tried, "random input")));
        }
        Ok(())
    }

    pub fn agrees(&self) -> bool {
        self.stop.is_none() && self.given.iter().all(Trial::agrees)
    }
}

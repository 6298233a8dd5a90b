//! What a comparison found, whichever its reference. `against` and `puzzles` each lay it out as text and as JSON.

use std::time::Duration;

use retina::harness::{self, Compare, Comparison, GenerateError, Trial, Verdict};

use super::{clock, wrong_regex};
use crate::cli::failure::Failure;
use crate::cli::puzzles::progress::watch;

pub struct Report<E> {
    pub given: Vec<Trial<E>>,
    /// How many random inputs each search has tried that found no difference.
    pub passed: Vec<u64>,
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
        Self { given: Vec::new(), passed: Vec::new(), stop: None, totals: Totals::default() }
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
        is_valid: &dyn Fn(&str) -> bool,
    ) -> Result<(), Failure> {
        let finding = watch(activity, |progress| {
            let inputs = (0..count).zip(inputs).inspect(|&(done, _)| progress(done, count)).map(|(_, input)| input);
            harness::search(compare, inputs, is_valid, &clock, |comparison| self.totals.count(comparison))
        });
        self.stop = finding.map_err(wrong_regex)?;
        self.passed.extend(self.stop.is_none().then_some(count));
        Ok(())
    }

    pub fn agrees(&self) -> bool {
        self.stop.is_none() && self.given.iter().all(Trial::agrees)
    }
}

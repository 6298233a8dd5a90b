//! Holds the shortest program to inputs that had no part in choosing it.

use std::sync::Arc;
use std::time::Duration;

use super::bench::{Bench, Candidate, Example};
use super::inputs::Hunter;
use super::record::Record;
use crate::harness::{GenerateError, truthiness};

/// A program that has passed this many is not tried further, unless more can be listed.
const ENOUGH: usize = 60_000;
/// The most bytes of inputs and outputs that are kept for the next program.
const MOST_KEPT: usize = 32 << 20;
/// After this many batches without a new input, there are taken to be no more.
const MOST_EMPTY_BATCHES: usize = 20;
/// This many inputs are run however short the time is.
const LEAST_RUN: usize = 10;

pub struct Auditor {
    hunter: Hunter,
    given: String,
    /// For a run of the given program.
    timeout: Duration,
    is_decision: bool,
    /// The inputs that come next, from the end.
    waiting: Vec<String>,
    /// Whether those are all that the regex allows.
    is_listed: bool,
    empty_batches: usize,
    /// How many inputs the given program has been run on.
    run: usize,
    /// How many inputs the given program has failed on, or taken too long for.
    pub left_out: usize,
    kept: Vec<Arc<Example>>,
    kept_bytes: usize,
    /// The program under audit, and how many examples it has passed.
    subject: String,
    pub passed: usize,
}

impl Auditor {
    pub fn new(mut hunter: Hunter, given: &str, timeout: Duration, is_decision: bool) -> Self {
        let listed = hunter.all();
        Self {
            hunter,
            given: given.into(),
            timeout,
            is_decision,
            is_listed: listed.is_some(),
            waiting: listed.unwrap_or_default(),
            empty_batches: 0,
            run: 0,
            left_out: 0,
            kept: Vec::new(),
            kept_bytes: 0,
            subject: String::new(),
            passed: 0,
        }
    }

    /// Up to `count` examples for the search to begin with. Those on which the program behaves in a new way come first.
    pub fn first_examples(
        &mut self,
        count: usize,
        bench: &mut Bench,
        may_go_on: &dyn Fn() -> bool,
    ) -> Result<Vec<Example>, GenerateError> {
        let (given, mut found) = (bench.compile(self.given.clone()), Vec::new());
        while let Some(given) = given.as_ref().filter(|_| found.len() < count)
            && let Some(example) = self.next(given, bench, may_go_on)?
        {
            found.push(example);
        }
        found.sort_by_key(|&(_, is_novel)| !is_novel);
        Ok(found.into_iter().map(|(example, _)| example).collect())
    }

    /// A new example, and whether the program behaves in a new way on it.
    fn next(
        &mut self,
        given: &Candidate,
        bench: &mut Bench,
        may_go_on: &dyn Fn() -> bool,
    ) -> Result<Option<(Example, bool)>, GenerateError> {
        while (may_go_on() || self.run < LEAST_RUN && self.empty_batches == 0) && !self.has_run_out() {
            let Some(input) = self.waiting.pop() else {
                self.waiting = self.hunter.batch(may_go_on)?;
                self.empty_batches = if self.waiting.is_empty() { self.empty_batches + 1 } else { 0 };
                continue;
            };
            self.run += 1;
            match bench.example(given, input, self.timeout) {
                Ok(mut example) => {
                    example.is_decision = self.is_decision && truthiness(&example.output).is_some();
                    let is_novel = self.hunter.learn(&example);
                    return Ok(Some((example, is_novel)));
                }
                Err(_) => self.left_out += 1,
            }
        }
        Ok(None)
    }

    fn has_run_out(&self) -> bool {
        self.waiting.is_empty() && (self.is_listed || self.empty_batches >= MOST_EMPTY_BATCHES)
    }

    /// Whether the program under audit has met every input that the regex allows.
    pub fn has_tried_all(&self) -> bool {
        self.is_listed && self.has_run_out() && self.passed >= self.kept.len()
    }

    /// Goes on with the shortest program for as long as `may_go_on` allows. Tells whether it stands.
    pub fn audit(&mut self, record: &Record, bench: &mut Bench, may_go_on: &dyn Fn() -> bool) -> bool {
        let shortest = record.shortest();
        if shortest != self.subject {
            (self.subject, self.passed) = (shortest, 0);
        }
        let [Some(given), Some(subject)] = [&self.given, &self.subject].map(|code| bench.compile(code.clone())) else {
            return true;
        };
        while (self.passed < ENOUGH || self.is_listed) && may_go_on() {
            let Some(example) = self.kept.get(self.passed).cloned().or_else(|| self.fresh(&given, bench, may_go_on))
            else {
                break;
            };
            if !bench.passes(&subject, &example) && self.subject != self.given {
                record.refute(example, bench);
                return false;
            }
            self.passed += 1;
        }
        true
    }

    fn fresh(&mut self, given: &Candidate, bench: &mut Bench, may_go_on: &dyn Fn() -> bool) -> Option<Arc<Example>> {
        // The regex has given inputs before, so a draw that fails now only ends this audit.
        let example = Arc::new(self.next(given, bench, may_go_on).ok()??.0);
        self.kept_bytes += example.input.len() + example.output.len();
        if self.kept_bytes <= MOST_KEPT {
            self.kept.push(example.clone());
        } else {
            // The next program will not meet this one, so from now on the inputs are drawn.
            self.is_listed = false;
        }
        Some(example)
    }
}

//! One thread's search for a shorter program.
//!
//! It first tries the guesses on the shortest program so far. Then it wanders among programs that pass a few examples,
//! by random edits that may save nothing or even cost a little, since many gains need such a step first. Nearly all
//! candidates die on the first example. Only one that would be the next step meets them all.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::always::always_steps;
use super::bench::{Bench, Example};
use super::guesses::GUESSES;
use super::hazards::Hazards;
use super::layout::Layout;
use super::moves::Mover;
use super::record::Record;
use super::rules::RULES;
use super::step::{Step, Trust, bytes};
use crate::Dialect;

/// How many examples a search begins with. Each one that refutes a survivor joins them.
const FIRST_EXAMPLES: usize = 8;
/// A program that is the shortest of its walk meets this many.
pub const SECOND_EXAMPLES: usize = 300;
/// A walk ends after this many moves for each byte of the program without a gain.
const PATIENCE: usize = 600;
/// How many bytes longer than its shortest program a walk may get.
const SLACK: usize = 8;
/// The chance of taking a move that costs a byte. Each walk has one of these.
const WARMTHS: [f64; 4] = [0.1, 0.25, 0.4, 0.6];
/// How many programs that walks have ended at are kept, for others to begin from.
const MOST_LANDMARKS: usize = 24;
const MOST_VERDICTS: usize = 1 << 21;

/// What is the same for all threads.
#[derive(Clone, Copy)]
pub struct Terms {
    pub dialect: Dialect,
    pub allowed: Hazards,
    pub trust: Trust,
}

pub struct Search<'a> {
    terms: Terms,
    record: &'a Record,
    pub bench: Bench,
    mover: Mover,
    may_go_on: &'a dyn Fn() -> bool,
    /// Those that have refuted a candidate lately come first.
    examples: Vec<Arc<Example>>,
    /// For the hash of each candidate, how many examples there were when it passed, or `None` if it failed.
    verdicts: HashMap<u64, Option<u32>>,
    landmarks: Vec<String>,
    /// How many different candidates it has run.
    pub tried: u64,
}

impl<'a> Search<'a> {
    pub fn new(terms: Terms, record: &'a Record, bench: Bench, mover: Mover, may_go_on: &'a dyn Fn() -> bool) -> Self {
        let mut examples: Vec<_> = record.examples().iter().step_by(3).take(FIRST_EXAMPLES).cloned().collect();
        // An empty input lets most wrong programs pass.
        examples.sort_by_key(|example| example.input.is_empty());
        let (verdicts, landmarks) = Default::default();
        Self { terms, record, bench, mover, may_go_on, examples, verdicts, landmarks, tried: 0 }
    }

    /// Tries each trick on the shortest program, as that gets shorter. Of `workers` threads, each takes its share of
    /// the edits.
    pub fn descend(&mut self, worker: usize, workers: usize) {
        for trick in GUESSES.iter().chain(&RULES) {
            // Those that have failed are still in front, so a long program is not tried again from its start.
            let mut failed = 0;
            while let Some(layout) = Layout::new(&self.record.shortest(), self.terms.dialect) {
                let size = bytes(&layout.code);
                for edit in trick.savings(&layout).into_iter().skip(failed) {
                    if !(self.may_go_on)() {
                        return;
                    } else if let Some(code) =
                        edit.apply(&layout.code).filter(|code| hash(code) % workers as u64 == worker as u64)
                        && bytes(&code) < size
                        && self.survives(&code)
                    {
                        self.offer(&code, |shortest| (shortest == layout.code).then(|| trick.reason.into()));
                    }
                    if self.record.fewest_bytes() != size {
                        break;
                    }
                    failed += 1;
                }
                if self.record.fewest_bytes() == size {
                    break;
                }
            }
        }
    }

    /// Wanders from the shortest program, or from one that is a little longer and may lead elsewhere.
    pub fn walk(&mut self) {
        let (start, warmth) = (self.start(), WARMTHS[self.mover.random.usize(..WARMTHS.len())]);
        let Some(mut here) = Layout::new(&start, self.terms.dialect).filter(|_| self.is_sound(&start)) else { return };
        let (mut size, mut lowest, mut idle) = (bytes(&start), (bytes(&start), start), 0);
        self.mover.arrive(&here);
        while idle < PATIENCE * (lowest.0 + 5) && (idle % 16 != 0 || (self.may_go_on)()) {
            idle += 1;
            let (edit, reason) = self.mover.next(&here);
            let Some(code) = edit.apply(&here.code).filter(|code| *code != here.code) else { continue };
            let new_size = bytes(&code);
            let is_affordable = new_size <= size
                || new_size <= lowest.0 + SLACK && self.mover.random.f64() < warmth.powi((new_size - size) as i32);
            if !is_affordable || !self.survives(&code) {
                continue;
            }
            let describe = |shortest: &str| {
                Some(if shortest == here.code {
                    reason.into()
                } else {
                    format!("{reason} Other edits made way for this.")
                })
            };
            let is_right = new_size >= lowest.0
                || self.is_sound(&code) && (new_size >= self.record.fewest_bytes() || self.offer(&code, describe));
            let next = match is_right {
                true => code,
                // The example that refuted it may refute the way that led here.
                false if self.survives(&here.code) => continue,
                false if self.survives(&lowest.1) => lowest.1.clone(),
                false => return,
            };
            let Some(layout) = Layout::new(&next, self.terms.dialect) else { continue };
            (here, size) = (layout, bytes(&next));
            self.mover.arrive(&here);
            if size <= lowest.0 {
                (idle, lowest) = (if size < lowest.0 { 0 } else { idle }, (size, next));
            }
        }
        self.remember(lowest.1);
    }

    fn start(&mut self) -> String {
        let random = &mut self.mover.random;
        let other = match random.u8(..10) {
            0..4 => random.choice(&self.landmarks).cloned(),
            4..7 => {
                let steps = self.record.steps();
                let always = steps.iter().take_while(|step| step.trust == Trust::Always).count();
                let earlier = random.usize(always.saturating_sub(1)..=steps.len());
                Some(steps.get(earlier).map_or(self.record.given(), |step| &step.program).into())
            }
            _ => None,
        };
        other.unwrap_or_else(|| self.record.shortest())
    }

    fn remember(&mut self, code: String) {
        if self.landmarks.len() == MOST_LANDMARKS {
            let [one, other] = [(); 2].map(|()| self.mover.random.usize(..MOST_LANDMARKS));
            self.landmarks.swap_remove(std::cmp::max_by_key(one, other, |&index| bytes(&self.landmarks[index])));
        }
        if !self.landmarks.contains(&code) {
            self.landmarks.push(code);
        }
    }

    /// Whether it passes this search's own few examples, and runs alike in the original interpreter.
    fn survives(&mut self, code: &str) -> bool {
        let (key, count) = (hash(code), self.examples.len() as u32);
        match self.verdicts.get(&key) {
            Some(None) => return false,
            Some(&Some(passed)) if passed == count => return true,
            known => self.tried += u64::from(known.is_none()),
        }
        let survives = self.bench.compile(code.into()).is_some_and(|candidate| {
            let failed = self.examples.iter().position(|example| !self.bench.passes(&candidate, example));
            failed.inspect(|&index| self.promote(index)).is_none() && self.terms.allowed.contains(candidate.hazards())
        });
        if self.verdicts.len() == MOST_VERDICTS {
            self.verdicts.clear();
        }
        self.verdicts.insert(key, survives.then_some(count));
        survives
    }

    /// Moves an example to the front, but not past one that is much cheaper.
    fn promote(&mut self, index: usize) {
        let cost = self.examples[index].cost();
        let place =
            self.examples[..index].iter().rposition(|other| other.cost() * 2 < cost).map_or(0, |cheaper| cheaper + 1);
        self.examples[place..=index].rotate_right(1);
    }

    /// Whether it passes more of the examples than a survivor has.
    fn is_sound(&mut self, code: &str) -> bool {
        let all = self.record.examples();
        let failed = self.bench.failure(code, &all[..all.len().min(SECOND_EXAMPLES)]).cloned();
        failed.map(|example| self.learn(code, example)).is_none()
    }

    fn learn(&mut self, refuted: &str, example: Arc<Example>) {
        self.verdicts.insert(hash(refuted), None);
        if !self.examples.iter().any(|known| Arc::ptr_eq(known, &example)) {
            self.examples.push(example);
        }
    }

    /// Makes it the next step if it passes every example, and tells whether it does. `reason` is given the shortest
    /// program.
    fn offer(&mut self, code: &str, reason: impl FnOnce(&str) -> Option<String>) -> bool {
        let trust = self.terms.trust;
        let step = |shortest: &str| {
            let saved = bytes(shortest) - bytes(code);
            reason(shortest).map(|reason| Step { program: code.into(), saved, reason, trust }).into_iter().collect()
        };
        let failed = self.record.offer(code, &mut self.bench, step).err();
        let passes = failed.map(|example| self.learn(code, example)).is_none();
        if passes {
            tidy(self.record, self.terms.dialect, &mut self.bench, self.may_go_on);
        }
        passes
    }
}

/// Applies the rules to the shortest program. What they give has to pass the examples too.
pub fn tidy(record: &Record, dialect: Dialect, bench: &mut Bench, may_go_on: &dyn Fn() -> bool) {
    let before = record.shortest();
    let steps = always_steps(&before, dialect, may_go_on);
    if let Some(last) = steps.last().map(|step| step.program.clone()) {
        _ = record.offer(&last, bench, |shortest| if shortest == before { steps } else { Vec::new() });
    }
}

fn hash(code: &str) -> u64 {
    FixedState::default().hash_one(code)
}

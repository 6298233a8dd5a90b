//! Holds Retina solutions and independent checks to the native solvers.

mod generate;
mod hunt;
mod native;
mod oddity;
mod puzzle;
mod row;
mod settings;
mod shrink;
mod solution;

use std::time::{Duration, Instant};

pub use hunt::{Counterexample, hunt};
pub use puzzle::Puzzle;
pub use row::Row;
use row::Verdict;
pub use solution::Solution;

use super::{Error, Progress};

/// Who is compared with one puzzle's native solver.
pub struct Rivals {
    pub puzzle: Puzzle,
    pub solutions: Vec<Solution>,
    pub with_check: bool,
}

/// The native answer to one input, and a row for each solution and then for the check.
pub struct Comparison {
    pub puzzle: Puzzle,
    pub question: String,
    pub answer: String,
    pub time: Duration,
    pub rows: Vec<Row>,
}

impl Rivals {
    /// Fails only if the native solver rejects the input.
    pub fn compare(&self, input: &str, progress: Progress) -> Result<Comparison, Error> {
        self.compare_within(input, Duration::MAX, progress)
    }

    /// Gives no program longer than `timeout`, whatever its own limit.
    fn compare_within(&self, input: &str, timeout: Duration, progress: Progress) -> Result<Comparison, Error> {
        let started = Instant::now();
        let solved = native::solve(self.puzzle, input, progress)?;
        let (time, question, answer) = (started.elapsed(), solved.question.clone(), solved.answer.clone());
        let mut rows = Vec::new();
        for solution in &self.solutions {
            progress(rows.len() as u64, self.solutions.len() as u64);
            rows.push(Row::of_solution(solution, input, &solved, timeout.min(solution.timeout)));
        }
        rows.extend(self.with_check.then(|| Row::of_check(solved, progress)));
        Ok(Comparison { puzzle: self.puzzle, question, answer, time, rows })
    }
}

impl Comparison {
    pub fn first_failure(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.verdict.is_failure())
    }
}

//! Holds Retina solutions and independent checks to the native solvers.

mod row;
mod solution;

use std::time::Duration;

pub use retina_puzzles::inputs::{inputs, irregularities};
use retina_puzzles::{Error, Progress, Puzzle, inputs as native};
pub use solution::Solution;

use crate::Options;
use crate::harness::{Clock, Comparison, timed};

/// Who is compared with one puzzle's native solver: a row for each solution, and then one for the check.
pub struct Lineup<'a> {
    pub puzzle: Puzzle,
    pub solutions: Vec<Solution>,
    pub with_check: bool,
    /// For the solutions, each of which has its own timeout.
    pub options: Options,
    pub clock: Clock<'a>,
}

impl Lineup<'_> {
    /// Gives no solution longer than `timeout`. Fails only if the native solver rejects the input.
    pub fn compare(&self, input: &str, timeout: Duration, progress: Progress) -> Result<Comparison, Error> {
        let (solved, time) = timed(self.clock, || native::solve(self.puzzle, input, progress));
        let solved = solved?;
        let input = native::program_input(self.puzzle, input, &*solved);
        let mut rows = Vec::new();
        for solution in &self.solutions {
            progress(rows.len() as u64, self.solutions.len() as u64);
            // The seed makes a program with random stages fail the same way while its input is shrunk.
            let options = self.options.clone().timeout(timeout.min(solution.timeout)).seed(0);
            rows.push(row::of_solution(solution, &input, &*solved, &options, self.clock));
        }
        rows.extend(self.with_check.then(|| row::of_check(&*solved, progress, self.clock)));
        Ok(Comparison { question: solved.question(), answer: solved.summary(), time, rows })
    }
}

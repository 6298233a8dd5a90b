//! A puzzle's answer, sent part by part as it is found.

use std::cell::Cell;
use std::slice;
use std::time::Duration;

use retina::Options;
use retina::harness::{Row, Verdict};
use retina::puzzles::compare::{self, Lineup};
use retina::puzzles::{self, Error, Puzzle, Solved, UNWATCHED, Values};
use retina_playground::clock;
use retina_protocol::puzzles::{Comparison, Fault, Figure, Finding, Question, Solution};

use crate::form;

const SOLUTION_TIMEOUT: Duration = Duration::from_secs(10);
const SOLUTION_MEMORY: usize = 256 << 20;
/// In pixels. With less room than this, the page scales a figure down.
const NARROWEST_FIGURE: u32 = 300;

pub fn solve(question: &Question, notify: fn(Finding)) -> Result<Option<Fault>, String> {
    let puzzle = question.puzzle.parse()?;
    Ok(send_findings(puzzle, question, notify).err().map(|error| form::fault(puzzle, error)))
}

fn send_findings(puzzle: Puzzle, question: &Question, notify: fn(Finding)) -> Result<(), Error> {
    let shown_percent = Cell::new(0);
    let progress = |done: u64, most: u64| {
        let percent = done / most.div_ceil(100).max(1);
        if shown_percent.replace(percent) != percent {
            notify(Finding::Progress(done as f64 / most.max(1) as f64));
        }
    };
    let solved = puzzle.solve(&Values::new(puzzle.parameters(), &question.values)?, &question.input, &progress)?;
    notify(Finding::Words(solved.in_words()));
    notify(Finding::Figures(figures(&*solved, question.width)?));
    notify(Finding::Comparison(comparison(puzzle, &*solved)?));
    if question.check {
        notify(match solved.check(&progress) {
            Ok(check) => Finding::Check { text: format!("the check {check}"), agrees: Some(check.agrees) },
            Err(limit) => Finding::Check { text: limit.to_string(), agrees: None },
        });
    }
    Ok(())
}

fn figures(solved: &dyn Solved, room: u32) -> Result<Vec<Figure>, Error> {
    let fitted = solved.figures_at(room.clamp(NARROWEST_FIGURE, puzzles::Figure::FULL_WIDTH))?;
    let figures = fitted.iter().zip(solved.figures()?).map(|(fitted, full)| Figure {
        svg: fitted.bare().into(),
        file: puzzles::Figure::stack(slice::from_ref(&full)),
        title: full.title,
        caption: full.caption,
    });
    Ok(figures.collect())
}

fn comparison(puzzle: Puzzle, solved: &dyn Solved) -> Result<Comparison, Error> {
    let native = solved.summary();
    let Some(input) = solved.program_input() else {
        return Ok(Comparison { native, solutions: Vec::new(), input: String::new() });
    };
    let mut solutions: Vec<_> = compare::Solution::bundled(puzzle, SOLUTION_TIMEOUT).collect();
    solutions.sort_by_key(|solution| solution.known_flaws.is_some());
    let options = Options::new().clock(clock).max_memory(SOLUTION_MEMORY);
    let lineup = Lineup { puzzle, solutions, with_check: false, options, clock: &clock };
    let rows = lineup.compare(&input, Duration::MAX, UNWATCHED)?.rows;
    let solutions = lineup.solutions.into_iter().zip(rows).map(|(solution, Row { answer, verdict, .. })| {
        let (name, reason) = verdict.name_and_reason();
        let is_excused = matches!(verdict, Verdict::DoesNotApply(_));
        Solution {
            name: solution.name,
            answer,
            verdict: if is_excused { "known flaw" } else { name },
            reason: reason.map(String::from),
            agrees: (!is_excused).then(|| !verdict.is_failure()),
        }
    });
    Ok(Comparison { native, solutions: solutions.collect(), input })
}

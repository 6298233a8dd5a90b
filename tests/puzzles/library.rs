//! What the browser asks of the library, with no flags checked beforehand.

use retina::puzzles::octopus::{self, Cavern, Grid};
use retina::puzzles::{Error, Puzzle, UNWATCHED, Values};

use crate::puzzles::support::stdout;

fn json(puzzle: Puzzle, pairs: &[(&str, &str)], input: &str) -> Result<String, Error> {
    let values = Values::new(puzzle.parameters(), pairs.iter().copied())?;
    Ok(puzzle.solve(&values, input, UNWATCHED)?.report("").json())
}

#[test]
fn a_blank_form_gives_the_terminals_answer() {
    for puzzle in Puzzle::ALL {
        let blanks: Vec<_> = puzzle.parameters().iter().map(|parameter| (parameter.name, " ")).collect();
        let sample = puzzle.sample().unwrap_or_default();
        let printed = stdout(&format!("solve {} --json", puzzle.name()), sample);
        assert_eq!(json(puzzle, &blanks, &format!("\u{feff}{sample}")).unwrap(), printed.trim_end());
    }
}

#[test]
fn an_error_names_the_field_at_fault() {
    for (puzzle, pairs) in [
        (Puzzle::Raptors, &[("speed", "fast")][..]),
        (Puzzle::Raptors, &[("lone", "40"), ("side", "3")]),
        (Puzzle::Submarine, &[("max-x0", "3")]),
        (Puzzle::Digits, &[("index", "1e9")]),
        (Puzzle::Northcott, &[("planks", "3,,4")]),
    ] {
        let error = json(puzzle, pairs, "").unwrap_err();
        assert!(error.parameter_name() == Some(pairs[0].0) && !error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn the_retina_solutions_answer_the_input_that_they_are_handed() {
    for (puzzle, pairs, source) in [
        (Puzzle::Northcott, [("planks", "8, 8, 8")], include_str!("../../programs/northcott.ret")),
        (Puzzle::Digits, [("below", "1e2")], include_str!("../../programs/digits.ret")),
    ] {
        let solved = puzzle.solve(&Values::new(puzzle.parameters(), pairs).unwrap(), "", UNWATCHED).unwrap();
        let printed = retina::Program::compile(source).unwrap().run(&solved.program_input().unwrap()).unwrap();
        assert_eq!(printed.trim_end().replace('\n', ", "), solved.parts()[0].replace('\n', ", "));
    }
}

#[test]
fn the_octopuses_at_zero_are_those_that_flashed() {
    let mut cavern = Cavern::new(&Grid::parse(octopus::SAMPLE).unwrap());
    let step = |_| {
        cavern.step();
        assert_eq!(cavern.energies().count(), 100);
        cavern.energies().filter(|&energy| energy == 0).count()
    };
    assert_eq!((0..100).map(step).sum::<usize>(), 1656);
}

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

#[test]
fn an_answer_in_words_gives_its_reason() {
    for (puzzle, pairs, phrase) in [
        (Puzzle::Digits, &[("test", "110")][..], "it is 10, which does divide it. But it ends in 0"),
        (Puzzle::Digits, &[("test", "110"), ("with-tens", "true")], "it is 10, and 110 = 10 × 11"),
        (Puzzle::Digits, &[("test", "116")], "dividing 116 by 16 leaves 4 over"),
        (Puzzle::Digits, &[("test", "300")], "nothing can be divided by 0"),
        (Puzzle::Digits, &[("test", "0")], "Nothing is left"),
        (Puzzle::Digits, &[("index", "100")], "808 = 8 × 101"),
        (
            Puzzle::Submarine,
            &[],
            "with bomb 17. It starts at 2.5 and moves by 0.4 in each turn, so in turn 17 it is at 9.3",
        ),
        (Puzzle::Submarine, &[("limit", "5")], "Yes, but for this submarine the sweep strategy needs over 5 bombs"),
        (Puzzle::Northcott, &[("planks", "3,4,5")], "Left is to move, and loses"),
        (Puzzle::Northcott, &[("planks", "2"), ("mover", "right")], "Right cannot move"),
        (Puzzle::Resistors, &[("to", "A(0,0)")], "is 0 ohms"),
        (Puzzle::Raptors, &[("speed", "30")], "you are never caught"),
        (Puzzle::Raptors, &[("heading", "180")], "If you run straight away from the wounded raptor"),
    ] {
        let values = Values::new(puzzle.parameters(), pairs.iter().copied()).unwrap();
        let words = puzzle.solve(&values, "", UNWATCHED).unwrap().in_words().join(" ");
        assert!(words.contains(phrase), "{words}");
    }
}

#[test]
fn what_an_answer_or_a_help_shows_can_be_entered() {
    for (puzzle, name, shown, plain) in [
        (Puzzle::Resistors, "to", "A(2,0)", "A,2,0"),
        (Puzzle::Resistors, "to", "b (-1, 2)", "B,-1,2"),
        (Puzzle::Resistors, "to", "B2,0", "B,2,0"),
        (Puzzle::Resistors, "to", "A(-10^18,0)", "A,-1000000000000000000,0"),
        (Puzzle::Digits, "below", "3*10^2", "300"),
        (Puzzle::Submarine, "x0", "-10^1", "-10"),
    ] {
        assert_eq!(json(puzzle, &[(name, shown)], "").unwrap(), json(puzzle, &[(name, plain)], "").unwrap());
    }
    assert!(json(Puzzle::Resistors, &[("lattice", "square"), ("to", "(2,1)")], "").is_ok());
}

//! Gives every native solver one shape: text in; an answer and a way to check it out.

use super::Puzzle;
use super::settings::Settings;
use crate::puzzles::digits::{self, Tens};
use crate::puzzles::northcott::{self, Board};
use crate::puzzles::octopus::{self, FirstSync, Grid};
use crate::puzzles::raptors::{self, Scene};
use crate::puzzles::resistors::{self, Lattice, Terminals};
use crate::puzzles::submarine::{self, Hunt, plane};
use crate::puzzles::{Check, Error, Progress, passwords};

type Checker<'a> = Box<dyn FnOnce(Progress) -> Result<Check, Error> + 'a>;

pub struct Solved<'a> {
    /// Tells this input from the puzzle's others.
    pub question: String,
    pub answer: String,
    /// What a Retina program should print for each part.
    pub parts: Vec<String>,
    pub check: Checker<'a>,
}

pub fn solve<'a>(puzzle: Puzzle, text: &'a str, progress: Progress) -> Result<Solved<'a>, Error> {
    match puzzle {
        Puzzle::Passwords => solve_passwords(text),
        Puzzle::Octopus => solve_octopus(text, progress),
        Puzzle::Northcott => solve_northcott(text),
        Puzzle::Submarine => solve_submarine(text, progress),
        Puzzle::Digits => solve_digits(text),
        Puzzle::Resistors => solve_resistors(text),
        Puzzle::Raptors => solve_raptors(text),
    }
}

fn solve_passwords(text: &str) -> Result<Solved<'_>, Error> {
    let tally = passwords::solve(text)?;
    Ok(Solved {
        question: "rules 1 and 2".into(),
        answer: tally.to_string(),
        parts: vec![tally.rule1.to_string(), tally.rule2.to_string()],
        check: Box::new(move |progress| passwords::check(text, &tally, progress)),
    })
}

fn solve_octopus(text: &str, progress: Progress) -> Result<Solved<'static>, Error> {
    let grid = Grid::parse(text)?;
    let answer = octopus::solve(&grid, octopus::PUBLISHED_STEPS, None, progress)?;
    if answer.first_sync == FirstSync::Undecided {
        let steps = answer.history.flashes.len();
        return Err(Error::Limit(format!("no state repeats in {steps} steps, so there is no answer to compare with")));
    }
    Ok(Solved {
        question: format!("{} by {} grid", grid.width, grid.height()),
        answer: answer.to_string(),
        parts: vec![answer.flashes.to_string(), answer.first_sync.to_string()],
        check: Box::new(move |progress| octopus::check(&grid, &answer, progress)),
    })
}

fn solve_northcott(text: &str) -> Result<Solved<'static>, Error> {
    let board = Board::parse(text)?;
    let moves = northcott::solve(&board);
    Ok(Solved {
        question: "winning moves".into(),
        answer: northcott::list(&moves),
        parts: vec![northcott::list(&moves)],
        check: Box::new(move |progress| northcott::check(&board, &moves, progress)),
    })
}

fn solve_digits(text: &str) -> Result<Solved<'static>, Error> {
    let limit = digits::parse_limit(text)?;
    let last = limit.saturating_sub(1);
    let terms = digits::up_to(last, Tens::Excluded);
    Ok(Solved {
        question: format!("below {limit}"),
        answer: digits::summary(&terms),
        parts: vec![terms.iter().map(u128::to_string).collect::<Vec<_>>().join("\n")],
        check: Box::new(move |_| Ok(digits::check(last, Tens::Excluded, &terms))),
    })
}

fn solve_submarine(text: &str, progress: Progress) -> Result<Solved<'static>, Error> {
    let settings = Settings::parse(text, &["x0", "velocity", "epsilon", "strategy", "limit", "plane"])?;
    let epsilon = settings.get_or("epsilon", Hunt::DEFAULT.epsilon)?;
    if let Some(bombs) = settings.get("plane")? {
        let escape = plane::solve(epsilon, bombs, progress)?;
        return Ok(Solved {
            question: "in the plane".into(),
            answer: "escapes".into(),
            parts: Vec::new(),
            check: Box::new(move |progress| Ok(plane::check(&escape, progress))),
        });
    }
    let hunt = Hunt {
        x0: settings.get_or("x0", Hunt::DEFAULT.x0)?,
        velocity: settings.get_or("velocity", Hunt::DEFAULT.velocity)?,
        epsilon,
        strategy: settings.get_or("strategy", Hunt::DEFAULT.strategy)?,
        limit: settings.get("limit")?,
    };
    let answer = submarine::solve(&hunt, progress)?;
    Ok(Solved {
        question: hunt.strategy.to_string(),
        answer: submarine::display(answer.hit),
        parts: Vec::new(),
        check: Box::new(move |progress| Ok(submarine::check(&hunt, &answer, progress))),
    })
}

fn solve_resistors(text: &str) -> Result<Solved<'static>, Error> {
    let settings = Settings::parse(text, &["lattice", "from", "to"])?;
    let lattice = settings.get_or("lattice", Lattice::Hex)?;
    let terminals = Terminals::new(lattice, settings.get("from")?, settings.get("to")?)?;
    let ohms = resistors::solve(terminals);
    Ok(Solved {
        question: format!("{} to {}", terminals.from, terminals.to),
        answer: resistors::display(ohms),
        parts: Vec::new(),
        check: Box::new(move |progress| Ok(resistors::check(terminals, ohms, progress))),
    })
}

fn solve_raptors(text: &str) -> Result<Solved<'static>, Error> {
    let names = ["side", "speed", "wounded", "healthy", "acceleration", "radius", "heading", "lone"];
    let (settings, published) = (Settings::parse(text, &names)?, Scene::PUBLISHED);
    let scene = Scene {
        side: settings.get_or("side", published.side)?,
        speed: settings.get_or("speed", published.speed)?,
        wounded: settings.get_or("wounded", published.wounded)?,
        healthy: settings.get_or("healthy", published.healthy)?,
        acceleration: settings.get_or("acceleration", published.acceleration)?,
        radius: settings.get_or("radius", published.radius)?,
        lone: settings.get("lone")?,
    };
    let answer = raptors::solve(&scene, settings.get("heading")?)?;
    Ok(Solved {
        question: if scene.acceleration > 0.0 { "accelerating" } else { "at top speed" }.into(),
        answer: answer.run.to_string(),
        parts: Vec::new(),
        check: Box::new(move |progress| raptors::check(&scene, &answer, progress)),
    })
}

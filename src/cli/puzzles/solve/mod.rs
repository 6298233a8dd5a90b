//! `retina solve`: each puzzle's flags, and its answer in words and as JSON.

mod digits;
mod northcott;
mod octopus;
mod passwords;
mod raptors;
mod report;
mod resistors;
mod submarine;

use super::failure::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    puzzle: Puzzle,
    /// Print one JSON object
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// Also solve by an independent method, and fail if the two disagree
    #[arg(long, global = true, display_order = 100)]
    check: bool,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Puzzle {
    /// Count the passwords that obey their policies (Advent of Code 2020, day 2)
    Passwords(passwords::Flags),
    /// Count the flashes of a grid of octopuses (Advent of Code 2021, day 11)
    Octopus(octopus::Flags),
    /// List the winning moves in Northcott's game
    Northcott(northcott::Flags),
    /// Bomb a submarine whose start and velocity are unknown
    Submarine(submarine::Flags),
    /// Find the numbers divisible by themselves without their first digit (OEIS A292683)
    Digits(digits::Flags),
    /// Find the resistance across an infinite grid of resistors (xkcd 356)
    Resistors(resistors::Flags),
    /// Find the best heading among three velociraptors (xkcd 135)
    Raptors(raptors::Flags),
}

pub fn run(Arguments { puzzle, json, check }: Arguments) -> Result<(), Failure> {
    let report = match puzzle {
        Puzzle::Passwords(flags) => passwords::solve(&flags, check),
        Puzzle::Octopus(flags) => octopus::solve(&flags, check),
        Puzzle::Northcott(flags) => northcott::solve(&flags, check),
        Puzzle::Submarine(flags) => submarine::solve(&flags, check),
        Puzzle::Digits(flags) => digits::solve(&flags, check),
        Puzzle::Resistors(flags) => resistors::solve(&flags, check),
        Puzzle::Raptors(flags) => raptors::solve(&flags, check),
    };
    report?.print(json)
}

//! `retina solve`: a subcommand for each puzzle, which reads its input and prints and draws its answer.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, FromArgMatches, Subcommand, value_parser};
use retina::puzzles::{Error, Figure, Puzzle, Solved, Values};

use super::input::Input;
use super::progress::watch;
use super::values;
use crate::cli::failure::Failure;
use crate::cli::message;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    question: Question,
    /// Print one JSON object
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// Also solve by an independent method, and fail if the two disagree
    #[arg(long, global = true, display_order = 100)]
    check: bool,
}

struct Question {
    puzzle: Puzzle,
    values: Vec<(&'static str, String)>,
    file: Option<PathBuf>,
    svg: Option<PathBuf>,
}

pub fn run(Arguments { question, json, check }: Arguments) -> Result<(), Failure> {
    let Question { puzzle, values, file, svg } = question;
    let values = Values::new(puzzle.parameters(), values)?;
    let input = puzzle.sample().map(|sample| Input::read_or_sample(file.as_deref(), sample)).transpose()?;
    let failure = |error| match (&input, error) {
        (Some(input), error @ (Error::Line { .. } | Error::Input(_))) => input.blame(error),
        (_, error) => error.into(),
    };
    let text = input.as_ref().map_or("", |input| &input.text);
    let solved = watch("solving", |progress| puzzle.solve(&values, text, progress)).map_err(failure)?;
    let report = solved.report("--");
    if let Some((input, warning)) = input.as_ref().zip(report.warning) {
        message::warning(&format!("{} {warning}", input.name), None);
    }
    let check = check.then(|| watch("checking", |progress| solved.check(progress))).transpose().map_err(failure)?;
    if let Some(file) = svg {
        save_figures(&file, &*solved)?;
    }

    let mut output = if json { report.json() } else { report.lines.join("\n") };
    let mut verdict = Ok(());
    match check {
        Some(check) if !check.agrees => verdict = Err(Failure::Run(format!("the check {check}"))),
        Some(check) if json => message::print(&format!("The check {check}")),
        Some(check) => output += &format!("\nThe check {check}"),
        None => {}
    }
    // A reader who has gone away does not turn failure into success.
    let written = writeln!(io::stdout(), "{output}");
    verdict.and(written.map_err(Failure::Output))
}

fn save_figures(file: &Path, solved: &dyn Solved) -> Result<(), Failure> {
    std::fs::write(file, Figure::stack(&solved.figures()?))
        .map_err(|error| Failure::Run(format!("--svg: cannot write {}: {error}", message::printable(file))))
}

fn subcommand(puzzle: Puzzle) -> Command {
    let path = |id: &'static str| Arg::new(id).value_name("FILE").value_parser(value_parser!(PathBuf));
    let file = puzzle.sample().map(|sample| {
        let line = sample.lines().next().unwrap_or_default();
        path("file").help(format!("Lines such as {line:?} [default: stdin, or on a terminal the published sample]"))
    });
    let svg = puzzle.has_figures().then(|| path("svg").long("svg").help("Draw the answer"));
    Command::new(puzzle.name()).about(puzzle.summary()).args(file).args(values::flags(puzzle.parameters())).args(svg)
}

impl Subcommand for Question {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(Puzzle::ALL.map(subcommand))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        name.parse::<Puzzle>().is_ok()
    }
}

impl FromArgMatches for Question {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = matches.subcommand().and_then(|(name, matches)| Some((name.parse::<Puzzle>().ok()?, matches)));
        let (puzzle, matches) = chosen.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        // Not every puzzle has these arguments.
        let path = |id| matches.try_get_one::<PathBuf>(id).ok().flatten().cloned();
        Ok(Self { puzzle, values: values::given(puzzle.parameters(), matches), file: path("file"), svg: path("svg") })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|question| *self = question)
    }
}

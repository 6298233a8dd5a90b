//! Northcott's game in the terminal. The user is Left.

use std::io::{self, BufRead, Read, Write};

use retina::puzzles::Values;
use retina::puzzles::northcott::{self, Board, Game, IllegalMove, Move};

use super::values::BoardFlags;
use crate::cli::failure::Failure;
use crate::cli::message;

const LONGEST_LINE: u64 = 1000;
const HELP: &str = "Type a plank and a space, such as \"2 4\", to slide your soldier there; or hint, or quit.";

#[derive(clap::Args)]
pub struct Arguments {
    game: GameName,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    /// Slide soldiers along planks until one side cannot move. You are Left
    Northcott,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let GameName::Northcott = arguments.game;
    let values = Values::new(northcott::PARAMETERS, arguments.board.0.clone())?;
    let mut game = Game::new(northcott::board(&values)?)?;
    let (mut keyboard, mut screen) = (io::stdin().lock(), io::stdout().lock());
    writeln!(screen, "You are L, I am R. Nobody passes the enemy, and whoever cannot move loses.\n{HELP}")?;
    loop {
        if let Some(reply) = game.reply() {
            writeln!(screen, "I play {reply}.")?;
        }
        draw(game.board(), &mut screen)?;
        if let Some(ending) = game.ending() {
            return Ok(writeln!(screen, "{ending}")?);
        } else if !take_turn(&mut game, &mut keyboard, &mut screen)? {
            return Ok(writeln!(screen, "The game is left unfinished.")?);
        }
    }
}

/// Asks until it gets a legal move, and plays it. Returns false if the user leaves instead.
fn take_turn(game: &mut Game, keyboard: &mut impl BufRead, screen: &mut impl Write) -> Result<bool, Failure> {
    loop {
        write!(screen, "Your move: ")?;
        screen.flush()?;
        let line = read_line(keyboard).map_err(|error| Failure::Run(format!("cannot read a move: {error}")))?;
        // A terminal echoes the end of a typed line, and nothing else does.
        if line.is_none() || !io::IsTerminal::is_terminal(&io::stdin()) {
            writeln!(screen, "{}", message::printable(line.as_deref().unwrap_or_default()))?;
        }
        match line.map(|line| line.to_lowercase()).as_deref() {
            None | Some("q" | "quit" | "exit") => return Ok(false),
            Some("hint") => match game.hint() {
                Some(best) => writeln!(screen, "Try \"{} {}\".", best.plank, best.to)?,
                None => writeln!(screen, "No move wins from here.")?,
            },
            Some(line) => match play_typed(game, line) {
                Some(Ok(())) => return Ok(true),
                Some(Err(illegal)) => writeln!(screen, "Illegal move: {illegal}. Try again.")?,
                None => writeln!(screen, "{HELP}")?,
            },
        }
    }
}

fn read_line(keyboard: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    keyboard.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        // Drop the rest of an absurd line, so that its pieces are not taken for moves.
        keyboard.skip_until(b'\n')?;
        return Ok(Some(String::new()));
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
}

/// Plays a move typed as `2 4`, or in full as `plank 2: 0->4`. Returns `None` if the line is neither.
fn play_typed(game: &mut Game, line: &str) -> Option<Result<(), IllegalMove>> {
    let words = line.trim_start_matches("plank").replace("->", " ").replace([':', ','], " ");
    let numbers: Vec<u64> = words.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let plank = usize::try_from(*numbers.first()?).ok()?;
    match numbers[1..] {
        [to] => Some(game.slide(plank, to)),
        [from, to] => Some(game.play(Move { plank, from, to })),
        _ => None,
    }
}

fn draw(board: &Board, screen: &mut impl Write) -> io::Result<()> {
    let longest = board.planks.iter().map(|plank| plank.length).max().unwrap_or(0);
    let ruler: String = (0..longest).map(|space| format!("{space:>3}")).collect();
    let width = board.planks.len().to_string().len();
    writeln!(screen, "\n      {:width$}{ruler}", "")?;
    for (plank, number) in board.planks.iter().zip(1..) {
        let symbol = |space| match space {
            _ if space == plank.left => "  L",
            _ if space == plank.right => "  R",
            _ => "  .",
        };
        writeln!(screen, "plank {number:width$}{}", (0..plank.length).map(symbol).collect::<String>())?;
    }
    writeln!(screen)
}

//! Northcott's game in the terminal. The user is Left.

use std::io::{self, BufRead, Read, Write};

use super::failure::Failure;
use super::values::BoardFlags;
use retina::puzzles::northcott::{self, Board, IllegalMove, Move, Side};

/// Longer planks could not be drawn on a screen.
const LONGEST_PLANK: u64 = 100;
const LONGEST_LINE: u64 = 1000;
const HELP: &str = "Type a plank and a space, such as \"2 4\", to slide your soldier there; or hint, or quit.";

#[derive(clap::Args)]
pub struct Arguments {
    game: Game,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    /// Slide soldiers along planks until one side cannot move. You are Left
    Northcott,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Game::Northcott = arguments.game;
    let mut board = arguments.board.board()?;
    if board.planks.iter().any(|plank| plank.length > LONGEST_PLANK) {
        return Err(Failure::Usage(format!("--planks: a plank in a game has at most {LONGEST_PLANK} spaces")));
    }
    let (mut keyboard, mut screen) = (io::stdin().lock(), io::stdout().lock());
    writeln!(screen, "You are L, I am R. Nobody passes the enemy, and whoever cannot move loses.\n{HELP}")?;
    while let Some(best) = northcott::best_move(&board) {
        if board.mover == Side::Right {
            board.play(best).expect("the strategy's moves are legal");
            writeln!(screen, "I play {best}.")?;
            continue;
        }
        draw(&board, &mut screen)?;
        if !take_turn(&mut board, best, &mut keyboard, &mut screen)? {
            return Ok(writeln!(screen, "The game is left unfinished.")?);
        }
    }
    draw(&board, &mut screen)?;
    let ending = if board.mover == Side::Left { "You cannot move: I win." } else { "I cannot move: you win!" };
    Ok(writeln!(screen, "{ending}")?)
}

/// Asks until it gets a legal move, and plays it. Returns false if the user leaves instead.
fn take_turn(
    board: &mut Board,
    best: Move,
    keyboard: &mut impl BufRead,
    screen: &mut impl Write,
) -> Result<bool, Failure> {
    loop {
        write!(screen, "Your move: ")?;
        screen.flush()?;
        let line = read_line(keyboard).map_err(|error| Failure::Run(format!("cannot read a move: {error}")))?;
        // A terminal echoes the end of a typed line, and nothing else does.
        if line.is_none() || !io::IsTerminal::is_terminal(&io::stdin()) {
            writeln!(screen, "{}", line.as_deref().unwrap_or_default())?;
        }
        match line.map(|line| line.to_lowercase()).as_deref() {
            None | Some("q" | "quit" | "exit") => return Ok(false),
            Some("hint") if northcott::nim_sum(board) == 0 => writeln!(screen, "No move wins from here.")?,
            Some("hint") => writeln!(screen, "Try \"{} {}\".", best.plank, best.to)?,
            Some(line) => match play_typed(board, line) {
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
fn play_typed(board: &mut Board, line: &str) -> Option<Result<(), IllegalMove>> {
    let words = line.trim_start_matches("plank").replace("->", " ").replace([':', ','], " ");
    let numbers: Vec<u64> = words.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let plank = usize::try_from(*numbers.first()?).ok()?;
    let (from, to) = match numbers[1..] {
        [to] => (board.planks.get(plank.wrapping_sub(1)).map_or(0, |plank| plank.left), to),
        [from, to] => (from, to),
        _ => return None,
    };
    Some(board.play(Move { plank, from, to }))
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

use std::io::{BufRead, BufReader, Write};

use crate::puzzles::support::{assert_rejected, command, stdout};

/// The spaces of the left and right soldiers on each plank.
type Position = Vec<(usize, usize)>;

/// Plays a whole game from the drawn boards, and returns its last line and the number of moves chosen.
fn play(flags: &str, mut choose: impl FnMut(&Position) -> (usize, usize)) -> (String, usize) {
    let mut child = command(&format!("play northcott {flags}")).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (mut shown, mut moves) = (Vec::new(), 0);
    while screen.read_until(b':', &mut shown).unwrap() > 0 {
        if shown.ends_with(b"Your move:") {
            let (plank, to) = choose(&read_board(&String::from_utf8(std::mem::take(&mut shown)).unwrap()));
            writeln!(keyboard, "{} {to}", plank + 1).unwrap();
            moves += 1;
        }
    }
    assert!(child.wait().unwrap().success());
    (String::from_utf8(shown).unwrap().lines().last().unwrap().into(), moves)
}

fn read_board(shown: &str) -> Position {
    let space = |line: &str, soldier| line.split_whitespace().skip(2).position(|cell| cell == soldier).unwrap();
    let planks = shown.lines().filter(|line| line.starts_with("plank"));
    planks.map(|line| (space(line, "L"), space(line, "R"))).collect()
}

fn legal_moves(position: &Position) -> Vec<(usize, usize)> {
    let on_plank = |(plank, &(left, right)): (usize, &(usize, usize))| {
        (0..right).filter(move |&to| to != left).map(move |to| (plank, to))
    };
    position.iter().enumerate().flat_map(on_plank).collect()
}

#[test]
fn the_computer_never_loses_a_won_position() {
    let mut random = fastrand::Rng::with_seed(3);
    for (flags, most_moves) in [("--mover right", 28), ("--planks 3,4,5", 6), ("--planks 12,12", 20)] {
        for _ in 0..15 {
            let (ending, moves) = play(flags, |position| random.choice(legal_moves(position)).unwrap());
            assert_eq!(ending, "You cannot move: I win.");
            assert!(moves <= most_moves);
        }
    }
}

#[test]
fn perfect_play_wins_the_published_game() {
    let (ending, _) = play("", |position| {
        let sum = position.iter().fold(0, |sum, (left, right)| sum ^ (right - left - 1));
        let wins = |&(plank, to): &(usize, usize)| {
            let (left, right) = position[plank];
            to > left && right - to - 1 == (right - left - 1) ^ sum
        };
        legal_moves(position).into_iter().find(wins).unwrap()
    });
    assert_eq!(ending, "I cannot move: you win!");
}

#[test]
fn an_illegal_move_is_asked_for_again() {
    let typed =
        b"9 1\n0 1\n1 4\n1 5\n1 0\nplank 1: 2->3\n1 -1\n\n\xff\n1 99999999999999999999\nhint\r\nplank 2: 0->4\r\n";
    let screen = stdout("play northcott", typed);
    for reply in
        ["no plank 9", "no plank 0", "past the enemy", "from 0 to 4", "already", "is on space 0", "Try \"2 4\""]
    {
        assert!(screen.contains(reply), "{reply}: {screen}");
    }
    assert_eq!((screen.matches("Your move").count(), screen.matches("I play").count()), (13, 1));
    assert!(screen.contains("plank 2  .  .  .  .  L  .  R\n") && screen.ends_with("unfinished.\n"), "{screen}");
}

#[test]
fn the_user_can_leave() {
    for typed in ["", "quit\n2 4\n"] {
        assert!(!stdout("play northcott", typed).contains("I play"));
    }
}

#[test]
fn a_plank_too_long_to_draw_is_refused() {
    assert_rejected("play northcott --planks 10^9", "", 2, "--planks");
}

use serde_json::{Value, json};

use crate::puzzles::support::{assert_flags_rejected, assert_rejected, solve, stdout};

fn answer(moves: &[(u64, u64, u64)]) -> Value {
    let objects: Value =
        moves.iter().map(|(plank, from, to)| json!({"plank": plank, "from": from, "to": to})).collect();
    json!({"mover_wins": !moves.is_empty(), "winning_moves": objects})
}

#[track_caller]
fn assert_known(flags: &str, moves: &[(u64, u64, u64)], plies: u32, lost_boards: &str) {
    assert_eq!(solve(&format!("northcott {flags}"), ""), answer(moves));
    let checked = stdout(&format!("solve northcott --check {flags}"), "");
    assert!(checked.contains(&format!("play: {plies}.")) && checked.contains(lost_boards), "{checked}");
}

#[test]
fn the_published_planks() {
    assert_known("", &[(2, 0, 4)], 49, "99256 of 900900");
    assert_known("--position 1:3,2:6,4:7,5:12", &[(2, 2, 0), (3, 4, 2), (4, 5, 11)], 21, "99256 of 900900");
}

#[test]
fn other_planks() {
    assert_known("--planks 3,4,5", &[], 12, "58 of 180");
    assert_known("--planks 8,8,8", &[(1, 0, 6), (2, 0, 6), (3, 0, 6)], 25, "3328 of 21952");
    assert_known("--planks 2,2", &[], 0, "1 of 1");
}

#[test]
fn right_can_be_the_mover() {
    let flags = "northcott --check --mover right --planks 6,6 --position 0:4,1:3";
    assert_eq!(solve(flags, ""), answer(&[(1, 4, 2), (2, 3, 5)]));
}

#[test]
fn the_longest_planks_are_solved_but_not_checked() {
    let flags = format!("northcott --planks {},3", u64::MAX);
    assert_eq!(solve(&flags, ""), answer(&[(1, 0, u64::MAX - 3)]));
    assert_rejected(&format!("solve {flags} --check"), "", 1, "at most 20000000 boards");
}

#[test]
fn bad_flags_are_named() {
    let positions = ["2:2", "3:1", "0:5", "0:1,0:1", "-1:3", "3"].map(|pairs| format!("--planks 5 --position {pairs}"));
    assert_flags_rejected("northcott", &positions.each_ref().map(String::as_str));
    assert_flags_rejected("northcott", &["--planks 5,1", "--planks -5", "--planks 5,,7", "--mover up", "--svg a.svg"]);
}

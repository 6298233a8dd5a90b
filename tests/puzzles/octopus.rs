use serde_json::json;

use crate::puzzles::support::{as_people_save_it, assert_flags_rejected, assert_rejected, solve, stdout};

/// Rows, flashes in 100 steps, the first step in which all flash, tail and period, flashes in 10^12 steps.
type Known = (&'static str, u64, Option<u64>, (u64, u64), u64);

pub const KNOWN: [Known; 7] = [
    ("00/00", 40, Some(10), (0, 10), 400000000000),
    ("02", 22, None, (0, 9), 222222222222),
    ("123/456/789", 134, None, (21, 7), 1285714285721),
    ("41/43/33/77/61", 114, Some(63), (63, 10), 1000000000014),
    ("31415/92653/58979", 224, None, (27, 21), 2190476190484),
    (
        "5260181590/8301661318/6091390996/0308246281/9482199351/8190937865/7975432319/4875749118/6252760189/5559797114",
        1773,
        Some(226),
        (226, 10),
        10000000001399,
    ),
    (
        "7104974650/7529170342/3667127684/2684656321/2233079244/0268599528/9078666617/6031372159/0109281590/1396245957",
        1717,
        None,
        (280, 7),
        14285714286331,
    ),
];

#[test]
fn known_grids() {
    for (rows, flashes, first_sync, (tail, period), in_a_trillion) in KNOWN {
        let grid = rows.replace('/', "\n");
        assert_eq!(solve("octopus --check", &grid), json!({"flashes": flashes, "first_sync": first_sync}));
        assert_eq!(solve("octopus --check --steps 10^12", &grid)["flashes"], in_a_trillion);
        assert!(
            stdout("solve octopus", &grid).contains(&format!("After step {tail} the grid repeats every {period} "))
        );
    }
}

#[test]
fn the_published_sample_however_it_is_saved() {
    for input in as_people_save_it(include_str!("../../programs/octopus.in").trim()) {
        assert_eq!(solve("octopus", input), json!({"flashes": 1656, "first_sync": 195}));
    }
}

#[test]
fn most_grids_of_two_cells_never_flash_together() {
    let never = (0..100).filter(|pair| solve("octopus", format!("{pair:02}"))["first_sync"].is_null());
    assert_eq!(never.count(), 72);
}

#[test]
fn totals_are_exact_at_both_extremes() {
    assert_eq!(solve("octopus --steps 0 --check", "99")["flashes"], 0);
    let total = stdout("solve octopus --json --check --steps 10^19", "0".repeat(100));
    assert_eq!(total, "{\"flashes\":100000000000000000000,\"first_sync\":10}\n");
}

#[test]
fn a_search_cut_short_says_so() {
    let sample = "octopus programs/octopus.in --limit 150";
    assert_eq!(solve(&format!("{sample} --check"), ""), json!({"flashes": 1656, "first_sync": "undecided"}));
    assert_rejected(&format!("solve {sample} --steps 151"), "", 1, "--limit");
}

#[test]
fn bad_input_is_named() {
    assert_rejected("solve octopus", "123\n\n45\n", 1, "line 3: this row has length 2");
    assert_rejected("solve octopus", "123\n4é6\n", 1, "line 2: cell 2");
    assert_rejected("solve octopus", " \n", 1, "empty");
    assert_flags_rejected("octopus", &["--steps -1", "--steps 1.5", "--steps 10^20", "--limit 0", "--limit 1e9"]);
}

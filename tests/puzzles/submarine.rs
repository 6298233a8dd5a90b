use std::f64::consts::PI;

use serde_json::json;

use crate::puzzles::support::{assert_flags_rejected, assert_near, solve};

/// x0, velocity, epsilon, and the time of the hit by prime lanes and by the sweep.
const KNOWN: [(f64, f64, f64, Option<u64>, u64); 9] = [
    (2.5, 0.4, 1.0, Some(213), 17),
    (-3.7, -0.6, 1.0, Some(34), 35),
    (25.3, 0.0, 1.0, Some(287), 1052),
    (3.1, 0.13, 0.25, Some(1389), 5),
    (0.3, 0.8, 1.0, Some(3575193), 1),
    (0.3, 1.1, 1.0, None, 1),
    (10.3, 2.1, 1.0, None, 337),
    (500.5, 5.7, 1.0, None, 48733),
    (0.3, -7.7, 1.0, None, 46411305),
];

fn assert_known_hits(slow: bool) {
    for (x0, velocity, epsilon, by_lanes, by_sweep) in KNOWN {
        for (strategy, hit) in [("prime-lanes", by_lanes), ("sweep", Some(by_sweep))] {
            if slow == hit.is_none_or(|time| time > 10_000_000) {
                let flags = format!("--x0 {x0} --velocity {velocity} --epsilon {epsilon} --strategy {strategy}");
                assert_eq!(solve(&format!("submarine --check {flags}"), ""), json!({"hit": hit}), "{flags}");
            }
        }
    }
}

#[test]
fn known_hits() {
    assert_known_hits(false);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn known_late_hits_and_misses() {
    assert_known_hits(true);
}

#[test]
fn known_bounds_are_swept_by_known_times() {
    for (x0, velocity, end) in [(5, 1, 15), (10, 2, 80), (100, 5, 15846), (10, 10, 258318)] {
        let answer = solve(&format!("submarine --check --max-x0 {x0} --max-velocity {velocity}"), "");
        assert_eq!(answer["cleared"], end);
        assert!(answer["hit"].as_u64().unwrap() <= end);
    }
}

#[test]
fn the_limit_is_inclusive() {
    for (limit, hit) in [("0", None), ("16", None), ("17", Some(17)), ("10^19", Some(17))] {
        assert_eq!(solve(&format!("submarine --check --limit {limit}"), ""), json!({"hit": hit}));
    }
}

#[test]
fn a_distance_of_exactly_epsilon_misses() {
    // The first bomb of the prime lanes falls on the origin, and in binary 0.1 + 0.7 is less than 0.8.
    let first_bomb =
        |x0| solve(&format!("submarine --strategy prime-lanes --limit 1 --epsilon 0.8 --velocity 0.7 --x0 {x0}"), "");
    assert_eq!([first_bomb("0.1"), first_bomb("0.0999")], [json!({"hit": null}), json!({"hit": 1})]);
}

#[test]
fn a_slow_submarine_escapes_in_the_plane() {
    let answer = solve("submarine --plane --check --epsilon 2 --limit 100000", "");
    assert_near(&answer["area_bound"], PI.powi(3) * 4.0 / 6.0, 1e-12);
    let [east, north] = [0, 1].map(|axis| answer["escaping_velocity"][axis].as_f64().unwrap());
    assert!((2.0..2.61).contains(&east.hypot(north)));
}

#[test]
fn bad_flags_are_named() {
    let flags = ["--x0 NaN", "--velocity -inf", "--epsilon 0", "--epsilon -1", "--limit -1", "--strategy luck"];
    assert_flags_rejected("submarine", &flags);
    let flags = ["--max-x0 5 --max-velocity -1", "--max-x0 5 --max-velocity 1 --x0 6", "--plane --limit 10^9"];
    assert_flags_rejected("submarine", &flags);
}

use std::f64::consts::PI;

use crate::puzzles::support::{assert_flags_rejected, assert_near, solve};

#[test]
fn known_resistances() {
    let r = 3f64.sqrt() / PI;
    for (flags, ohms) in [
        ("", 1.0),
        ("--to A,0,0", 0.0),
        ("--to B,0,0", 2.0 / 3.0),
        ("--to A,1,0", 1.0),
        ("--to B,-1,-1", 2.0 * r),
        ("--to B,1,0", 7.0 / 3.0 - 2.0 * r),
        ("--to A,1,1", 6.0 * r - 2.0),
        ("--to A,2,0", 8.0 - 12.0 * r),
        ("--from B,5,-3 --to A,6,-3", 2.0 / 3.0),
        ("--from B,5,-3 --to A,6,-2", 2.0 * r),
        ("--lattice square", 4.0 / PI - 0.5),
        ("--lattice square --to 0,-1", 0.5),
        ("--lattice square --to 1,1", 2.0 / PI),
        ("--lattice square --to -1,2", 4.0 / PI - 0.5),
    ] {
        assert_near(&solve(&format!("resistors --check {flags}"), "")["ohms"], ohms, 1e-13);
    }
}

#[test]
fn distant_nodes_keep_their_precision() {
    for node in ["A,100,0", "A,0,100", "A,-100,100"] {
        assert_near(&solve(&format!("resistors --check --to {node}"), "")["ohms"], 3.5421994859, 1e-10);
    }
    // Along a diagonal of the square grid, the resistance is 2/pi times 1 + 1/3 + 1/5 + ...
    let diagonal = 2.0 / PI * (0..5000).map(|k| 1.0 / f64::from(2 * k + 1)).sum::<f64>();
    assert_near(&solve("resistors --check --lattice square --to 5000,-5000", "")["ohms"], diagonal, 1e-12);
    let far = 10i64.pow(18);
    assert!(
        solve(&format!("resistors --check --from B,-{far},-{far} --to B,{far},{far}"), "")["ohms"].as_f64()
            > Some(24.0)
    );
}

#[test]
fn bad_flags_are_named() {
    let flags =
        ["--to C,1,0", "--to A,1", "--to A,0.5,0", "--to 2,1", "--lattice square --from A,1,0", "--lattice cubic"];
    assert_flags_rejected("resistors", &flags);
    assert_flags_rejected("resistors", &["--to A,-9223372036854775808,0"]);
}

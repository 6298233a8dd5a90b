use serde_json::json;

use crate::puzzles::support::{assert_flags_rejected, assert_rejected, solve};

#[test]
fn known_counts() {
    for (power, without_tens, with_tens) in [
        (2, 41, 41),
        (3, 117, 158),
        (4, 223, 381),
        (6, 521, 1260),
        (7, 712, 1972),
        (9, 1178, 4081),
        (18, 4661, 30418),
        (38, 20521, 271548),
    ] {
        for (flag, count) in [("", without_tens), ("--with-tens", with_tens)] {
            let check = if power < 7 || power == 38 { "--check" } else { "" };
            let answer = solve(&format!("digits --below 10^{power} {flag} {check}"), "");
            assert_eq!((&answer["count"], answer["terms"].as_array().unwrap().len()), (&json!(count), count));
        }
    }
}

#[test]
fn known_terms() {
    assert_eq!(solve("digits --below 32", "")["terms"], json!(["11", "12", "15", "21", "22", "24", "25", "31"]));
    for (index, term) in [(100, "808"), (712, "9140625"), (1000, "301171875"), (5000, "7000000000000016384")] {
        assert_eq!(solve(&format!("digits --check --index {index}"), ""), json!({"term": term}));
    }
}

#[test]
fn the_limit_is_exclusive() {
    for (limit, count) in [(0, 0), (11, 0), (12, 1)] {
        assert_eq!(solve(&format!("digits --check --below {limit}"), "")["count"], count);
    }
    assert!(solve(&format!("digits --check --below {}", u128::MAX), "")["count"].as_u64() > Some(20521));
}

#[test]
fn one_number_can_be_tested() {
    for (flags, index) in [("808", Some(100)), ("116", None), ("110", None), ("110 --with-tens", Some(46)), ("0", None)]
    {
        assert_eq!(solve(&format!("digits --check --test {flags}"), ""), json!({"index": index}));
    }
}

#[test]
fn bad_flags_are_named() {
    assert_flags_rejected(
        "digits",
        &["--index 0", "--below -1", "--below 10^39", "--below ten", "--below 9 --index 9"],
    );
    assert_rejected("solve digits --index 10^9", "", 1, "--index is at most");
}

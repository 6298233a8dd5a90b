use serde_json::json;

use crate::puzzles::support::{assert_flags_rejected, assert_near, solve};

#[test]
fn known_runs() {
    for (flags, heading, time, distance) in [
        ("", 0.0, 0.548924, 3.29354),
        ("--heading 60", 60.0, 0.431297, 2.58778),
        ("--heading 180", 180.0, 0.431297, 2.58778),
        ("--wounded 20", 35.334, 0.479176, 2.87506),
        ("--wounded 25", 60.0, 0.431297, 2.58778),
        ("--acceleration 4", 57.193, 3.104669, 18.62802),
        ("--acceleration 4 --radius 0.5", 58.033, 3.006547, 18.03928),
        ("--acceleration 4 --heading 0", 0.0, 1.332579, 7.99547),
        ("--acceleration 4 --heading 1", 1.0, 1.669857, 10.01914),
        ("--acceleration 4 --lone 40", 180.0, 6.216991, 37.30194),
        ("--speed 0", 0.0, 0.461880, 0.0),
        ("--radius 12", 0.0, 0.0, 0.0),
    ] {
        let answer = solve(&format!("raptors --check {flags}"), "");
        assert_near(&answer["heading_deg"], heading, 5e-4);
        assert_near(&answer["time_s"], time, 5e-7);
        assert_near(&answer["distance_m"], distance, 5e-6);
    }
}

#[test]
fn running_at_the_wounded_raptor_is_best_up_to_a_known_speed() {
    assert_eq!(solve("raptors --wounded 15.03", "")["heading_deg"], 0.0);
    assert!(solve("raptors --wounded 15.04", "")["heading_deg"].as_f64() > Some(0.0));
}

#[test]
fn slow_raptors_catch_only_head_on() {
    let slow = "raptors --check --wounded 4 --healthy 6";
    assert_eq!(
        solve(&format!("{slow} --heading 30"), ""),
        json!({"heading_deg": 30.0, "time_s": null, "distance_m": null})
    );
    assert!(solve(slow, "")["time_s"].is_null());
    assert_near(&solve(&format!("{slow} --heading 0"), "")["time_s"], 2.0 / 3f64.sqrt(), 1e-12);
}

#[test]
fn a_close_race_has_its_exact_time() {
    for (healthy, heading) in [(6.0001, 0.5), (6.000_000_001, 0.001), (6.01, 0.0), (6.000_001, 180.0)] {
        let answer = solve(&format!("raptors --check --lone=40 --healthy={healthy} --heading={heading}"), "");
        let lead = healthy - 6.0 + 12.0 * f64::to_radians(heading / 2.0).sin().powi(2);
        let time = 40.0 * lead / ((healthy - 6.0) * (healthy + 6.0));
        assert_near(&answer["time_s"], time, 1e-9 * time);
    }
}

#[test]
fn a_near_miss_is_no_capture() {
    for flags in ["--healthy 6 --heading 0.001", "--healthy 3 --heading 1e-9"] {
        assert!(solve(&format!("raptors --check --lone 40 {flags}"), "")["time_s"].is_null(), "{flags}");
    }
}

#[test]
fn the_best_heading_may_just_miss_a_raptor() {
    // A raptor that stands still is a disc to be skirted, at the angle whose sine is the radius over the distance.
    let answer = solve("raptors --check --wounded 0 --healthy 7 --radius 1", "");
    assert_near(&answer["heading_deg"], (3f64.sqrt() / 20.0).asin().to_degrees(), 1e-4);
}

#[test]
fn bad_flags_are_named() {
    let flags = ["--side 0", "--side -20", "--speed NaN", "--wounded inf", "--healthy 1e300", "--acceleration -4"];
    assert_flags_rejected("raptors", &flags);
    assert_flags_rejected("raptors", &["--radius -1", "--heading 181", "--heading nan", "--speed fast", "--lone 0"]);
}

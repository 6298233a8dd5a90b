use crate::common::Outcome;
use crate::puzzles::support::{assert_rejected, command};

fn picture(arguments: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("picture.svg");
    let outcome = Outcome::of(command(&format!("solve {arguments} --svg")).arg(&file), "");
    assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.stderr);
    std::fs::read_to_string(file).unwrap()
}

fn text(svg: &str) -> String {
    svg.lines().filter(|line| !line.starts_with('<')).collect::<Vec<_>>().join(" ")
}

#[test]
fn pictures_have_labelled_axes_even_for_extreme_parameters() {
    for (arguments, label) in [
        ("octopus programs/octopus.in --steps 10^12", "flashes"),
        ("octopus programs/octopus.in --steps 0 --limit 1", "step"),
        ("submarine --strategy prime-lanes", "start x0"),
        ("submarine --x0 1e100 --epsilon 1e-100 --limit 9", "velocity v"),
        ("submarine --plane --limit 0", "velocity east"),
        ("resistors --lattice square", "potential (V)"),
        ("resistors --from A,5,5 --to A,5,5", "B5,4"),
        ("resistors --to B,1000000000000,-5", "far apart"),
        ("submarine --strategy prime-lanes --x0 -1e100 --velocity -1 --limit 9", "the lane at x0 = -100"),
        ("submarine --strategy prime-lanes --x0 -0.2", "the lane at x0 = 0"),
        ("raptors --wounded 0", "Longer times are cut off"),
        ("raptors --radius 99", "survival (s)"),
        ("raptors --speed 30", "gets away"),
        ("raptors --speed 0 --wounded 0 --healthy 0", "x (m)"),
    ] {
        let svg = picture(arguments);
        assert!(svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"), "{arguments}");
        assert!(text(&svg).contains(label) && !svg.contains("NaN"), "{arguments}");
    }
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    for (name, arguments) in [
        ("octopus", "octopus programs/octopus.in"),
        ("submarine", "submarine"),
        ("lanes", "submarine --strategy prime-lanes"),
        ("plane", "submarine --plane"),
        ("resistors", "resistors"),
        ("raptors", "raptors --acceleration 4"),
    ] {
        let saved = std::fs::read_to_string(format!("{}/docs/images/{name}.svg", env!("CARGO_MANIFEST_DIR"))).unwrap();
        // Only the text is compared: the last digit of a coordinate may depend on the platform's sines.
        assert_eq!(text(&saved), text(&picture(arguments)), "retina solve {arguments} --svg docs/images/{name}.svg");
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    assert_rejected("solve resistors --svg missing/picture.svg", "", 1, "missing/picture.svg");
}

#[test]
fn each_raptor_has_a_curve_of_its_own() {
    let svg = picture("raptors");
    let (_, second) = svg.split_once("each raptor on its own").unwrap();
    let curves = second.lines().filter(|line| line.starts_with("<polyline") && line.matches(',').count() > 360);
    assert_eq!(curves.count(), 3);
}

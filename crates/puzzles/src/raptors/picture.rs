//! The pursuit curves, and survival against heading.

use plotters::prelude::*;

use super::{Answer, Run, Scene, chase, run, simulation};
use crate::drawing::{self, Area, Axis, Chart, DEEP_BLUE, Drawn, GREY, Key, PURPLE, Picture, SEA_GREEN, VERMILION, px};
use crate::{Error, Figure};

type Path = Vec<(f64, f64)>;

/// Everyone's path, seen from above.
pub fn pursuit(scene: &Scene, answer: &Answer, width: u32) -> Result<Figure, Error> {
    let chosen = answer.run;
    let (sine, cosine) = chosen.heading.to_radians().sin_cos();
    // The first raptor is drawn straight up, and headings turn clockwise from it.
    let on_page = |ahead: f64, aside: f64| (ahead * sine + aside * cosine, ahead * cosine - aside * sine);
    let start = scene.raptors()[0].distance;
    let shown = match chosen.time {
        time if time.is_finite() => time,
        _ if scene.speed > 0.0 => 4.0 * start / scene.speed,
        _ => 0.0,
    };
    let mut paths = Vec::new();
    for raptor in scene.raptors() {
        let mut path = Path::new();
        let spacing = (start + scene.speed * shown) / 500.0;
        simulation::pursue(scene, raptor, chosen.heading, shown, |time, [ahead, aside]| {
            let point = on_page(ahead + scene.speed * time, aside);
            // Steps crowd together near a capture, so a point too near the last but one replaces the last.
            if matches!(path[..], [.., a, b] if (a.0 - b.0).hypot(a.1 - b.1) < spacing) {
                path.pop();
            }
            path.push(point);
        })?;
        paths.push(path);
    }
    let runner = vec![(0.0, 0.0), on_page(scene.speed * shown, 0.0)];

    let heading =
        format!("{} of {:.3} degrees", if answer.is_best { "The best heading" } else { "A heading" }, chosen.heading);
    let outcome = if chosen.time.is_finite() {
        format!("{heading} lasts {} s and {} m.", drawing::number(shown), drawing::number(scene.speed * shown))
    } else {
        format!("{heading} gets away.")
    };
    let kinds = [("wounded raptor", SEA_GREEN), ("healthy raptor", VERMILION), ("you", DEEP_BLUE)];
    let kinds = &kinds[usize::from(scene.lone.is_some())..];
    let picture = Picture {
        title: "Velociraptor pursuit".into(),
        caption: format!(
            "The chase from above. Each path starts at its dot, and a raptor's bends because it keeps turning towards \
             you. Headings count clockwise from straight up, where {} starts. {outcome}",
            scene.first_raptor()
        ),
        legend: kinds.iter().map(|&(label, colour)| Key::Line(colour, label.into())).collect(),
        size: (width, width.min(460)),
    };
    picture.draw(|area| {
        let mut chart = drawing::map(area, Some(["x (m)", "y (m)"]), paths.iter().flatten().chain(&runner).copied())?;
        let raptors = paths.into_iter().zip([kinds[0].1, VERMILION, VERMILION]);
        for (path, colour) in raptors.chain([(runner, DEEP_BLUE)]) {
            chart.draw_series([Circle::new(path[0], px(4), colour.filled())])?;
            drawing::curve(&mut chart, colour, path)?;
        }
        Ok(())
    })
}

/// Survival against heading.
pub fn survival(scene: &Scene, chosen: Run, width: u32) -> Result<Figure, Error> {
    let runs = against_heading(chosen, |heading| run(scene, heading).time);
    let top = ceiling(&runs);
    let escapes = runs.iter().any(|run| run.time.is_infinite()).then(|| Key::Line(SEA_GREEN, "gets away".into()));
    let picture = Picture {
        title: "How long each heading lasts".into(),
        caption: "The higher the curve, the longer you last by running that way, so the best heading is at its peak. \
                  Running as far to the other side is just as good."
            .into(),
        legend: escapes.into_iter().chain([Key::Ring(GREY, "the run shown".into())]).collect(),
        size: (width, 300),
    };
    picture.draw(|area| {
        let mut chart = survival_chart(area, scene, top)?;
        for stretch in runs.chunk_by(|a, b| a.time.is_finite() == b.time.is_finite()) {
            let colour = if stretch[0].time.is_finite() { DEEP_BLUE } else { SEA_GREEN };
            drawing::curve(&mut chart, colour, stretch.iter().map(|run| (run.heading, run.time.min(top))))?;
        }
        drawing::mark(&mut chart, GREY, (chosen.heading, chosen.time.min(top)))
    })
}

/// Survival against heading if each raptor hunted on its own. Against all three it is the lowest of the curves.
pub fn each_raptor(scene: &Scene, chosen: Run, width: u32) -> Result<Figure, Error> {
    let against = |raptor| against_heading(chosen, |heading| chase::capture_time(scene, raptor, heading));
    let curves: Vec<_> = scene.raptors().into_iter().map(against).collect();
    let least = against_heading(chosen, |heading| run(scene, heading).time);
    // A raptor that is barely faster than the runner would flatten the curves that matter.
    let top = ceiling(&curves.concat()).min(6.0 * ceiling(&least));
    let cut = if curves.iter().flatten().any(|run| run.time > top) { " Longer times are cut off." } else { "" };
    let styles = [("wounded, at 0", SEA_GREEN), ("healthy, at 120", VERMILION), ("healthy, at -120", PURPLE)];
    let keys = styles.map(|(label, colour)| Key::Line(colour, format!("{label} degrees")));
    let picture = Picture {
        title: "Survival against each raptor on its own".into(),
        caption: format!(
            "Each curve is the time that one raptor needs to catch you. The first to arrive decides, so against all \
             three you last as long as the shaded area is high.{cut}"
        ),
        legend: keys.into_iter().chain([Key::Ring(GREY, "the run shown".into())]).collect(),
        size: (width, 340),
    };
    picture.draw(|area| {
        let mut chart = survival_chart(area, scene, top)?;
        let point = |run: &Run| (run.heading, run.time.min(top));
        chart.draw_series(AreaSeries::new(least.iter().map(point), 0.0, DEEP_BLUE.mix(0.15)))?;
        for (runs, (_, colour)) in curves.iter().zip(styles) {
            drawing::curve(&mut chart, colour, runs.iter().map(point))?;
        }
        drawing::mark(&mut chart, GREY, point(&chosen))
    })
}

/// Every half degree, and the chosen heading, since that is often a kink.
fn against_heading(chosen: Run, time: impl Fn(f64) -> f64) -> Vec<Run> {
    let mut headings: Vec<_> = (0..=360).map(|halves| f64::from(halves) / 2.0).chain([chosen.heading]).collect();
    headings.sort_by(f64::total_cmp);
    headings.into_iter().map(|heading| Run { heading, time: time(heading) }).collect()
}

/// The top of an axis that shows every capture.
fn ceiling(runs: &[Run]) -> f64 {
    let longest = runs.iter().map(|run| run.time).filter(|time| time.is_finite()).fold(0.0, f64::max);
    if longest > 0.0 { 1.15 * longest } else { 1.0 }
}

fn survival_chart<'a, 'b>(area: &'a Area<'b>, scene: &Scene, top: f64) -> Drawn<Chart<'a, 'b>> {
    let headings = Axis { label: &format!("degrees from {}", scene.first_raptor()), range: 0.0..180.0 };
    drawing::chart(area, headings, Axis { label: "survival (s)", range: 0.0..top })
}

//! The part of the plane of submarines that the bombs have covered, coloured by the time of the first to cover it.

use std::f64::consts::TAU;

use plotters::prelude::*;

use super::plane::{self, Escape};
use super::{Answer, Hunt};
use crate::puzzles::Error;
use crate::puzzles::drawing::{self, Area, Axis, Drawn, GREY, VERMILION};

const MOST_DRAWN: u64 = 10_000;

type Outline = Vec<(f64, f64)>;

/// Each bomb's strip of the (x0, v) plane, up to the one that hits.
pub fn picture(hunt: &Hunt, answer: &Answer) -> Result<String, Error> {
    let dropped = answer.cleared.or(answer.hit).unwrap_or(hunt.limit());
    let drawn = dropped.min(MOST_DRAWN);
    // In epsilons, so that the axes stay readable at any scale.
    let submarine = (hunt.x0 / hunt.epsilon, hunt.velocity / hunt.epsilon);
    let (wide, tall) = ((1.5 * submarine.0.abs()).max(7.0), (1.5 * submarine.1.abs()).max(2.5));
    let strip = |(time, bomb): (u64, f64)| {
        let lead = |(x0, velocity): (f64, f64)| x0 + velocity * time as f64 - bomb / hunt.epsilon;
        let window = [(-wide, -tall), (wide, -tall), (wide, tall), (-wide, tall)];
        (time, clip(&clip(&window, |point| 1.0 - lead(point)), |point| 1.0 + lead(point)))
    };
    let strips: Vec<_> = (1..=drawn).zip(hunt.bombs()).map(strip).collect();

    let title = format!("Submarines sunk by the {} strategy", hunt.strategy);
    let outcome = answer.hit.map_or("is not hit".into(), |time| format!("is hit at t = {time}"));
    let subtitle = format!("Each point is a submarine and each strip a bomb. {}", caption(drawn, dropped));
    drawing::render((860, 600), &title, &subtitle, |area| {
        let area = time_scale(area, drawn)?;
        let starts = Axis { label: "start x0 (epsilons)", range: -wide..wide };
        let mut chart =
            drawing::chart(&area, starts, Axis { label: "velocity v (epsilons a turn)", range: -tall..tall })?;
        chart.draw_series(earliest_on_top(strips, drawn))?;
        if let Some(time) = answer.hit.filter(|&time| time > drawn) {
            let ends = [-wide, wide].map(|x0| (x0, submarine.1 + (submarine.0 - x0) / time as f64));
            drawing::curve(&mut chart, Some("the bomb that hits"), VERMILION, ends)?;
        }
        drawing::mark(&mut chart, &format!("this submarine {outcome}"), VERMILION, submarine)?;
        drawing::legend(
            &mut chart,
            if submarine.1 < 0.0 { SeriesLabelPosition::UpperRight } else { SeriesLabelPosition::LowerLeft },
        )
    })
}

impl Escape {
    /// Each bomb's disc of the plane of velocities.
    pub fn picture(&self) -> Result<String, Error> {
        let drawn = self.bombs.min(MOST_DRAWN / 10);
        let circle = |(x, y): (f64, f64), radius: f64| -> Outline {
            let sides = (radius.sqrt() * 100.0).max(8.0) as u32;
            let angles = (0..=sides).map(|side| TAU * f64::from(side) / f64::from(sides));
            angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect()
        };
        let discs = plane::spiral().take(drawn as usize).map(|(time, aim)| (time, circle(aim, 1.0 / time as f64)));
        let subtitle = format!("Each point is a velocity and each disc a bomb. {}", caption(drawn, self.bombs));
        drawing::render((800, 720), "A spiral search of the plane", &subtitle, |area| {
            let area = time_scale(area, drawn)?;
            let labels = ["velocity east (epsilons a turn)", "velocity north (epsilons a turn)"];
            let mut chart = drawing::map(&area, labels, [(-1.7, -1.7), (1.7, 1.7)].into_iter())?;
            chart.draw_series(earliest_on_top(discs.collect(), drawn))?;
            let bound = circle((0.0, 0.0), (2.0 * self.area_bound / TAU).sqrt() / self.epsilon);
            drawing::curve(&mut chart, Some("the area of all bombs for ever"), GREY, bound)?;
            let escaping = (self.velocity.0 / self.epsilon, self.velocity.1 / self.epsilon);
            drawing::mark(&mut chart, "an escaping velocity", VERMILION, escaping)?;
            drawing::legend(&mut chart, SeriesLabelPosition::LowerLeft)
        })
    }
}

fn caption(drawn: u64, dropped: u64) -> String {
    if drawn < dropped {
        format!("White survives the first {drawn} of {dropped}.")
    } else {
        format!("White survives all {drawn}.")
    }
}

/// The part of a convex outline where `margin` is not negative.
fn clip(outline: &[(f64, f64)], margin: impl Fn((f64, f64)) -> f64) -> Outline {
    let mut kept = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        if margin(from) >= 0.0 {
            kept.push(from);
        }
        if (margin(from) >= 0.0) != (margin(to) >= 0.0) {
            let fraction = margin(from) / (margin(from) - margin(to));
            kept.push((from.0 + fraction * (to.0 - from.0), from.1 + fraction * (to.1 - from.1)));
        }
    }
    kept
}

/// The powers of ten that the colour scale spans.
fn decades(last: u64) -> f64 {
    (last.max(10) as f64).log10()
}

fn time_scale<'a>(area: &Area<'a>, last: u64) -> Drawn<Area<'a>> {
    let axis = Axis { label: "time of the first hit", range: 0.0..decades(last) };
    let tick = |power: f64| if power.fract() == 0.0 { drawing::number(10f64.powf(power)) } else { String::new() };
    drawing::colour_bar(area, axis, ViridisRGB::get_color, tick)
}

fn earliest_on_top(shapes: Vec<(u64, Outline)>, last: u64) -> impl Iterator<Item = Polygon<(f64, f64)>> {
    shapes
        .into_iter()
        .rev()
        .filter(|(_, outline)| !outline.is_empty())
        .map(move |(time, outline)| Polygon::new(outline, ViridisRGB::get_color((time as f64).log10() / decades(last))))
}

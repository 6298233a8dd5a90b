//! The part of the plane of submarines that the bombs cover.

use std::f64::consts::TAU;
use std::ops::Range;

use plotters::prelude::*;

use super::plane::{self, Escape};
use super::prime_lanes::{self, Tile};
use super::{Answer, Hunt};
use crate::drawing::{self, Area, Axis, Chart, DEEP_BLUE, Drawn, GREY, Key, PURPLE, Picture, SEA_GREEN, VERMILION, px};
use crate::{Error, Figure};

const MOST_DRAWN: u64 = 10_000;
const TILES_DRAWN: usize = 6;
/// In epsilons. Further out, the labels of the axis would no longer tell the edges of a lane apart.
const FURTHEST_LANE: f64 = 100.0;

type Outline = Vec<(f64, f64)>;

/// Each bomb's strip of the (x0, v) plane, up to the one that hits, coloured by its time.
pub fn strips(hunt: &Hunt, answer: &Answer, width: u32) -> Result<Figure, Error> {
    let dropped = answer.cleared.or(answer.hit).unwrap_or(hunt.limit());
    let drawn = dropped.min(MOST_DRAWN);
    // In epsilons, so that the axes stay readable at any scale.
    let submarine = (hunt.x0 / hunt.epsilon, hunt.velocity / hunt.epsilon);
    let (wide, tall) = ((1.5 * submarine.0.abs()).max(7.0), (1.5 * submarine.1.abs()).max(2.5));
    let in_view = |(time, bomb): (u64, f64)| (time, strip(time, bomb / hunt.epsilon, -wide..wide, -tall..tall));
    let strips: Vec<_> = (1..=drawn).zip(hunt.bombs()).map(in_view).collect();

    let outcome = answer.hit.map_or("not hit yet".into(), |time| format!("hit at t = {time}"));
    let late_hit = answer.hit.filter(|&time| time > drawn);
    let late_key = late_hit.map(|_| Key::Line(VERMILION, "the bomb that hits".into()));
    let picture = Picture {
        title: format!("Submarines sunk by the {} strategy", hunt.strategy),
        caption: format!(
            "Each point stands for one possible submarine: its start across, and its velocity upwards, both measured \
             in bomb reaches (epsilons). One bomb sinks a whole slanted strip of them, and the colour says which bomb \
             came first. {}",
            survivors(drawn, dropped)
        ),
        legend: [Key::Ring(VERMILION, format!("this submarine, {outcome}"))].into_iter().chain(late_key).collect(),
        size: (width, width.min(440) + 62),
    };
    picture.draw(|area| {
        let area = time_scale(area, drawn)?;
        let mut chart = phase_chart(&area, -wide..wide, -tall..tall)?;
        chart.draw_series(earliest_on_top(strips, drawn))?;
        if let Some(time) = late_hit {
            let ends = [-wide, wide].map(|x0| (x0, submarine.1 + (submarine.0 - x0) / time as f64));
            drawing::curve(&mut chart, VERMILION, ends)?;
        }
        drawing::mark(&mut chart, VERMILION, submarine)
    })
}

/// Each bomb's disc of the plane of velocities.
pub fn spiral(escape: &Escape, width: u32) -> Result<Figure, Error> {
    let drawn = escape.bombs.min(MOST_DRAWN / 10);
    let circle = |(x, y): (f64, f64), radius: f64| -> Outline {
        let sides = (radius.sqrt() * 100.0).max(8.0) as u32;
        let angles = (0..=sides).map(|side| TAU * f64::from(side) / f64::from(sides));
        angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect()
    };
    let discs = plane::spiral().take(drawn as usize).map(|(time, aim)| (time, circle(aim, 1.0 / time as f64)));
    let picture = Picture {
        title: "A spiral search of the plane".into(),
        caption: format!(
            "Each point stands for one possible velocity of a submarine whose start is known, measured in bomb reaches \
             (epsilons) a turn. One bomb sinks a disc of them, and the discs shrink so fast that all of them together \
             have no more area than the grey circle. {}",
            survivors(drawn, escape.bombs)
        ),
        legend: vec![
            Key::Line(GREY, "the area of all bombs for ever".into()),
            Key::Ring(VERMILION, "an escaping velocity".into()),
        ],
        size: (width, width.min(520) + 62),
    };
    picture.draw(|area| {
        let area = time_scale(area, drawn)?;
        let labels = Some(["velocity east", "velocity north"]);
        let mut chart = drawing::map(&area, labels, [(-1.7, -1.7), (1.7, 1.7)].into_iter())?;
        chart.draw_series(earliest_on_top(discs.collect(), drawn))?;
        let bound = circle((0.0, 0.0), (2.0 * escape.area_bound / TAU).sqrt() / escape.epsilon);
        drawing::curve(&mut chart, GREY, bound)?;
        let escaping = (escape.velocity.0 / escape.epsilon, escape.velocity.1 / escape.epsilon);
        drawing::mark(&mut chart, VERMILION, escaping)
    })
}

/// The first bombs of the prime lane that the submarine starts in, and the rectangle that each adds to it.
pub fn lane(hunt: &Hunt, width: u32) -> Result<Figure, Error> {
    let centre = (hunt.x0 / hunt.epsilon).round().clamp(-FURTHEST_LANE, FURTHEST_LANE) + 0.0;
    let number = prime_lanes::lane_number(centre, hunt.velocity >= 0.0);
    let tiles = prime_lanes::tiles(number, TILES_DRAWN);
    let (left, right) = (centre - 2.5, centre + 2.5);
    let outline = |tile: &Tile| [(centre - 0.5, tile.velocities.0), (centre + 0.5, tile.velocities.1)];
    let stack = drawing::extent(tiles.iter().flat_map(outline).map(|corner| corner.1));
    let margin = 0.3 * (stack.end - stack.start);
    let (bottom, top) = (stack.start - margin, stack.end + margin);

    let picture = Picture {
        title: format!("The rectangles that tile the lane at x0 = {centre}"),
        caption: "A lane is a column of the picture above: all the submarines that start within half a reach of one \
                  place. The strip of its bomb at time t holds a rectangle as wide as the lane and 1/t tall. These \
                  stack up without a gap and without end, so every velocity has its turn."
            .into(),
        legend: Vec::new(),
        size: (width, 520),
    };
    picture.draw(|area| {
        let mut chart = phase_chart(area, left..right, bottom..top)?;
        let colour = |index: usize| [DEEP_BLUE, VERMILION, SEA_GREEN, PURPLE][index % 4];
        for (index, tile) in tiles.iter().enumerate() {
            let mut strip = strip(tile.time, tile.bomb, left..right, bottom..top);
            chart.draw_series([Polygon::new(strip.clone(), colour(index).mix(0.1))])?;
            strip.extend(strip.first().copied());
            chart.draw_series([PathElement::new(strip, colour(index).mix(0.6).stroke_width(px(1)))])?;
        }
        for (index, tile) in tiles.iter().enumerate() {
            let styles = [WHITE.filled(), colour(index).mix(0.45).filled(), colour(index).stroke_width(px(2))];
            chart.draw_series(styles.map(|style| Rectangle::new(outline(tile), style)))?;
            let middle = (centre, tile.velocities.0.midpoint(tile.velocities.1));
            drawing::annotate(&mut chart, format!("t = {}", tile.time), BLACK, middle)?;
        }
        Ok(())
    })
}

/// The plane of submarines, in epsilons.
fn phase_chart<'a, 'b>(area: &'a Area<'b>, starts: Range<f64>, velocities: Range<f64>) -> Drawn<Chart<'a, 'b>> {
    let starts = Axis { label: "start x0 (epsilons)", range: starts };
    drawing::chart(area, starts, Axis { label: "velocity v (epsilons a turn)", range: velocities })
}

/// The submarines of a window that a bomb hits, all in epsilons.
fn strip(time: u64, bomb: f64, x0: Range<f64>, v: Range<f64>) -> Outline {
    let lead = |(x0, velocity): (f64, f64)| x0 + velocity * time as f64 - bomb;
    let window = [(x0.start, v.start), (x0.end, v.start), (x0.end, v.end), (x0.start, v.end)];
    clip(&clip(&window, |point| 1.0 - lead(point)), |point| 1.0 + lead(point))
}

fn survivors(drawn: u64, dropped: u64) -> String {
    if drawn < dropped {
        format!("What is left blank survives the first {drawn} bombs of {dropped}.")
    } else {
        format!("What is left blank has survived up to bomb {drawn}.")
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

/// Viridis without its darkest end, which would pass for blank on a dark page.
fn time_colour(fraction: f64) -> RGBColor {
    ViridisRGB::get_color(0.2 + 0.8 * fraction)
}

fn time_scale<'a>(area: &Area<'a>, last: u64) -> Drawn<Area<'a>> {
    let axis = Axis { label: "time of the first hit", range: 0.0..decades(last) };
    let tick = |power: f64| if power.fract() == 0.0 { drawing::number(10f64.powf(power)) } else { String::new() };
    drawing::colour_bar(area, axis, time_colour, tick)
}

fn earliest_on_top(shapes: Vec<(u64, Outline)>, last: u64) -> impl Iterator<Item = Polygon<(f64, f64)>> {
    shapes
        .into_iter()
        .rev()
        .filter(|(_, outline)| !outline.is_empty())
        .map(move |(time, outline)| Polygon::new(outline, time_colour((time as f64).log10() / decades(last))))
}

//! Axes, and what is drawn against them.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Area, Drawn, GREY, font, number, px};

pub type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

const MARGIN: u32 = px(14);
const X_LABELS: u32 = px(42);
const Y_LABELS: u32 = px(66);
const COLOUR_BAR: u32 = px(62);
/// The least room for a number on a level axis.
const TICK_SPACING: u32 = px(60);

pub struct Axis<'a> {
    pub label: &'a str,
    pub range: Range<f64>,
}

impl Axis<'_> {
    /// Ticks are found by adding up steps, which can leave the one at zero slightly off.
    fn snap(&self, tick: f64) -> f64 {
        if tick.abs() < 1e-9 * (self.range.end - self.range.start) { 0.0 } else { tick }
    }
}

pub fn chart<'a, 'b>(area: &'a Area<'b>, x: Axis, y: Axis) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .margin(MARGIN)
        .x_label_area_size(X_LABELS)
        .y_label_area_size(Y_LABELS)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    chart
        .configure_mesh()
        .x_labels((area.dim_in_pixel().0 / TICK_SPACING) as usize)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08).stroke_width(px(1)))
        .axis_style(GREY.stroke_width(px(1)))
        .set_all_tick_mark_size(px(4))
        .label_style(font(16))
        .axis_desc_style(font(16))
        .x_label_formatter(&|&value| number(x.snap(value)))
        .y_label_formatter(&|&value| number(y.snap(value)))
        .x_desc(x.label)
        .y_desc(y.label)
        .draw()?;
    Ok(chart)
}

/// A chart around `points` in which a unit is as long on one axis as on the other. Without labels it has no axes.
pub fn map<'a, 'b>(
    area: &'a Area<'b>,
    labels: Option<[&str; 2]>,
    points: impl Iterator<Item = (f64, f64)> + Clone,
) -> Drawn<Chart<'a, 'b>> {
    let frame = labels.map_or((0, 0), |_| (2 * MARGIN + Y_LABELS, 2 * MARGIN + X_LABELS));
    let (width, height) = area.dim_in_pixel();
    let (width, height) = (f64::from(width - frame.0), f64::from(height - frame.1));
    let (xs, ys) = (extent(points.clone().map(|point| point.0)), extent(points.map(|point| point.1)));
    let unit = 1.08 * f64::max((xs.end - xs.start) / width, (ys.end - ys.start) / height);
    let around = |range: Range<f64>, length: f64| {
        let middle = range.start.midpoint(range.end);
        middle - unit * length / 2.0..middle + unit * length / 2.0
    };
    let (xs, ys) = (around(xs, width), around(ys, height));
    match labels {
        Some([x, y]) => chart(area, Axis { label: x, range: xs }, Axis { label: y, range: ys }),
        None => ChartBuilder::on(area).build_cartesian_2d(xs, ys),
    }
}

pub fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    values.fold(f64::INFINITY..f64::NEG_INFINITY, |range, value| range.start.min(value)..range.end.max(value))
}

pub fn curve(chart: &mut Chart, colour: RGBColor, points: impl IntoIterator<Item = (f64, f64)>) -> Drawn {
    chart.draw_series(LineSeries::new(points, colour.stroke_width(px(2)))).map(drop)
}

/// Rings a point.
pub fn mark(chart: &mut Chart, colour: RGBColor, point: (f64, f64)) -> Drawn {
    let styles = [WHITE.stroke_width(px(5)), colour.stroke_width(px(2))];
    chart.draw_series(styles.map(|style| Circle::new(point, px(7), style))).map(drop)
}

/// Writes a text with its middle at a point.
pub fn annotate(chart: &mut Chart, text: String, colour: RGBColor, point: (f64, f64)) -> Drawn {
    let style = font(15).color(&colour).pos(Pos::new(HPos::Center, VPos::Center));
    chart.draw_series([Text::new(text, point, style)]).map(drop)
}

/// Draws a colour scale at the foot of `area`, and returns the rest. `shade` takes a fraction of the axis,
/// and `tick` writes a value on it.
pub fn colour_bar<'a>(
    area: &Area<'a>,
    axis: Axis,
    shade: impl Fn(f64) -> RGBColor,
    tick: impl Fn(f64) -> String,
) -> Drawn<Area<'a>> {
    const BANDS: u32 = 64;
    let (rest, foot) = area.split_vertically(area.dim_in_pixel().1 - COLOUR_BAR);
    let mut bar = ChartBuilder::on(&foot)
        .margin_left(3 * MARGIN)
        .margin_right(3 * MARGIN)
        .margin_bottom(MARGIN / 2)
        .x_label_area_size(X_LABELS)
        .build_cartesian_2d(axis.range.clone(), 0.0..1.0)?;
    bar.configure_mesh()
        .disable_mesh()
        .x_labels(6)
        .axis_style(GREY.stroke_width(px(1)))
        .set_all_tick_mark_size(px(4))
        .label_style(font(16))
        .axis_desc_style(font(16))
        .x_label_formatter(&|&value| tick(axis.snap(value)))
        .x_desc(axis.label)
        .draw()?;
    // Each band runs to the end and is covered by the next, so that no seams show.
    bar.draw_series((0..BANDS).map(|band| {
        let fraction = f64::from(band) / f64::from(BANDS);
        let start = axis.range.start + fraction * (axis.range.end - axis.range.start);
        Rectangle::new([(start, 0.0), (axis.range.end, 1.0)], shade(fraction).filled())
    }))?;
    Ok(rest)
}

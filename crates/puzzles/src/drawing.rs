//! The look that all pictures share.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Error;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

// From the Okabe-Ito palette, which colour-blind readers can tell apart.
pub const DEEP_BLUE: RGBColor = RGBColor(0, 114, 178);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const SEA_GREEN: RGBColor = RGBColor(0, 158, 115);
pub const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub const GREY: RGBColor = RGBColor(110, 110, 110);

const FONT: &str = "sans-serif";
const HEADER: u32 = px(62);
const MARGIN: u32 = px(14);
const X_LABELS: u32 = px(46);
const Y_LABELS: u32 = px(66);
const COLOUR_BAR: u32 = px(104);

/// Plotters rounds every point to a whole unit, which makes curves jagged, so we draw in quarters of a pixel.
pub const fn px(pixels: u32) -> u32 {
    4 * pixels
}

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

pub struct Figure {
    pub title: String,
    /// A whole document.
    pub svg: String,
    size: (u32, u32),
}

impl Figure {
    /// One SVG document with the figures one below another.
    pub fn stack(figures: &[Self]) -> String {
        if let [only] = figures {
            return only.svg.clone();
        }
        let (mut body, mut width, mut height) = (String::new(), 0, 0);
        for Self { svg, size, .. } in figures {
            body += &format!("<g transform=\"translate(0 {height})\">\n{svg}</g>\n");
            (width, height) = (width.max(size.0), height + size.1);
        }
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        format!("<svg {size} xmlns=\"http://www.w3.org/2000/svg\">\n{body}</svg>\n")
    }
}

/// A heading, and below it whatever `draw` puts there.
pub fn render(
    (width, height): (u32, u32),
    title: &str,
    subtitle: &str,
    draw: impl FnOnce(&Area) -> Drawn,
) -> Result<Figure, Error> {
    let mut svg = String::new();
    let page = |svg: &mut String| {
        let root = SVGBackend::with_string(svg, (px(width), px(height))).into_drawing_area();
        root.fill(&WHITE)?;
        root.draw_text(title, &(FONT, px(24)).into(), (px(20) as i32, px(14) as i32))?;
        root.draw_text(subtitle, &(FONT, px(17)).into_font().color(&GREY), (px(20) as i32, px(42) as i32))?;
        draw(&root.split_vertically(HEADER).1)?;
        root.present()
    };
    page(&mut svg).map_err(|error| Error::Picture(error.to_string()))?;
    let size = |width, height| format!(r#"width="{width}" height="{height}""#);
    let svg = svg.replacen(&size(px(width), px(height)), &size(width, height), 1);
    Ok(Figure { title: title.to_owned(), svg, size: (width, height) })
}

pub fn chart<'a, 'b>(area: &'a Area<'b>, x: Axis, y: Axis) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .margin(MARGIN)
        .x_label_area_size(X_LABELS)
        .y_label_area_size(Y_LABELS)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08).stroke_width(px(1)))
        .axis_style(GREY.stroke_width(px(1)))
        .set_all_tick_mark_size(px(4))
        .label_style((FONT, px(16)))
        .axis_desc_style((FONT, px(17)))
        .x_label_formatter(&|&value| number(x.snap(value)))
        .y_label_formatter(&|&value| number(y.snap(value)))
        .x_desc(x.label)
        .y_desc(y.label)
        .draw()?;
    Ok(chart)
}

/// A chart around `points` in which a unit is as long on one axis as on the other.
pub fn map<'a, 'b>(
    area: &'a Area<'b>,
    [x_label, y_label]: [&str; 2],
    points: impl Iterator<Item = (f64, f64)> + Clone,
) -> Drawn<Chart<'a, 'b>> {
    let (width, height) = area.dim_in_pixel();
    let (width, height) = (f64::from(width - 2 * MARGIN - Y_LABELS), f64::from(height - 2 * MARGIN - X_LABELS));
    let (xs, ys) = (extent(points.clone().map(|point| point.0)), extent(points.map(|point| point.1)));
    let unit = 1.08 * f64::max((xs.end - xs.start) / width, (ys.end - ys.start) / height);
    let around = |range: Range<f64>, length: f64| {
        let middle = range.start.midpoint(range.end);
        middle - unit * length / 2.0..middle + unit * length / 2.0
    };
    chart(area, Axis { label: x_label, range: around(xs, width) }, Axis { label: y_label, range: around(ys, height) })
}

pub fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    values.fold(f64::INFINITY..f64::NEG_INFINITY, |range, value| range.start.min(value)..range.end.max(value))
}

/// Draws a curve, and lists it in the legend if it has a label.
pub fn curve(
    chart: &mut Chart,
    label: Option<&str>,
    colour: RGBColor,
    points: impl IntoIterator<Item = (f64, f64)>,
) -> Drawn {
    let style = colour.stroke_width(px(2));
    let series = chart.draw_series(LineSeries::new(points, style))?;
    if let Some(label) = label {
        series.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + px(18) as i32, y)], style));
    }
    Ok(())
}

/// Rings a point, and lists it in the legend.
pub fn mark(chart: &mut Chart, label: &str, colour: RGBColor, point: (f64, f64)) -> Drawn {
    let style = colour.stroke_width(px(2));
    chart
        .draw_series([Circle::new(point, px(7), WHITE.stroke_width(px(5))), Circle::new(point, px(7), style)])?
        .label(label)
        .legend(move |(x, y)| Circle::new((x + px(9) as i32, y), px(5), style));
    Ok(())
}

/// Writes a text with its middle at a point.
pub fn annotate(chart: &mut Chart, text: String, point: (f64, f64)) -> Drawn {
    let style = TextStyle::from((FONT, px(16))).pos(Pos::new(HPos::Center, VPos::Center));
    chart.draw_series([Text::new(text, point, style)]).map(drop)
}

pub fn legend<'a, 'b: 'a>(chart: &mut Chart<'a, 'b>, position: SeriesLabelPosition) -> Drawn {
    chart
        .configure_series_labels()
        .position(position)
        .margin(px(8))
        .legend_area_size(px(26))
        .label_font((FONT, px(16)))
        .background_style(WHITE.mix(0.92))
        .border_style(GREY.stroke_width(px(1) / 2))
        .draw()
}

/// Draws a colour scale at the right of `area`, and returns the rest. `shade` takes a fraction of the axis,
/// and `tick` writes a value on it.
pub fn colour_bar<'a>(
    area: &Area<'a>,
    axis: Axis,
    shade: impl Fn(f64) -> RGBColor,
    tick: impl Fn(f64) -> String,
) -> Drawn<Area<'a>> {
    const BANDS: u32 = 64;
    let (rest, side) = area.split_horizontally(area.dim_in_pixel().0 - COLOUR_BAR);
    let mut bar = ChartBuilder::on(&side)
        .margin(MARGIN)
        .margin_left(0)
        .margin_bottom(MARGIN + X_LABELS)
        .right_y_label_area_size(Y_LABELS + px(6))
        .build_cartesian_2d(0.0..1.0, axis.range.clone())?;
    bar.configure_mesh()
        .disable_mesh()
        .y_labels(6)
        .axis_style(GREY.stroke_width(px(1)))
        .set_all_tick_mark_size(px(4))
        .label_style((FONT, px(16)))
        .axis_desc_style((FONT, px(17)))
        .y_label_formatter(&|&value| tick(axis.snap(value)))
        .y_desc(axis.label)
        .draw()?;
    // Each band runs to the top and is covered by the next, so that no seams show.
    bar.draw_series((0..BANDS).map(|band| {
        let fraction = f64::from(band) / f64::from(BANDS);
        let bottom = axis.range.start + fraction * (axis.range.end - axis.range.start);
        Rectangle::new([(0.0, bottom), (1.0, axis.range.end)], shade(fraction).filled())
    }))?;
    Ok(rest)
}

/// A number to four significant digits or so, without needless zeros.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-3..1e6).contains(&rounded.abs()) {
        (rounded + 0.0).to_string()
    } else {
        format!("{rounded:e}")
    }
}

//! The look that all pictures share.

mod chart;
mod figure;

pub use chart::{Axis, Chart, annotate, chart, colour_bar, curve, extent, map, mark};
pub use figure::{Figure, Key, Picture};
use plotters::coord::Shift;
use plotters::prelude::*;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

// From the Okabe-Ito palette, which colour-blind readers can tell apart.
pub const DEEP_BLUE: RGBColor = RGBColor(0, 114, 178);
pub const SKY_BLUE: RGBColor = RGBColor(86, 180, 233);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const SEA_GREEN: RGBColor = RGBColor(0, 158, 115);
pub const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub const GREY: RGBColor = RGBColor(110, 110, 110);

/// What these colours turn into for a reader whose page is dark.
const IN_THE_DARK: [(RGBColor, RGBColor); 4] = [
    (WHITE, RGBColor(22, 29, 36)),
    (BLACK, RGBColor(225, 232, 238)),
    (GREY, RGBColor(154, 168, 181)),
    (DEEP_BLUE, SKY_BLUE),
];

/// Plotters rounds every point to a whole unit, which makes curves jagged, so we draw in quarters of a pixel.
pub const fn px(pixels: u32) -> u32 {
    4 * pixels
}

/// Letters for lines that are this many pixels apart.
pub fn font(pixels: u32) -> FontDesc<'static> {
    ("sans-serif", px(pixels)).into()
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

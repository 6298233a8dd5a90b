//! A plot with its legend and its caption, as SVG.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Area, Drawn, GREY, IN_THE_DARK, font, px};
use crate::Error;

// In pixels.
const INDENT: u32 = 16;
const LINE: u32 = 20;
const SYMBOL: u32 = 24;
/// A little over the mean width of a letter. The font is the reader's, so it cannot be measured.
const LETTER: u32 = 7;

/// One entry of a legend.
pub enum Key {
    Line(RGBColor, String),
    Ring(RGBColor, String),
}

/// A figure before it is drawn.
pub struct Picture {
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// It goes below the plot, where it covers nothing.
    pub legend: Vec<Key>,
    /// Of the plot, in pixels.
    pub size: (u32, u32),
}

pub struct Figure {
    pub title: String,
    pub caption: String,
    heading: Sheet,
    plot: Sheet,
}

impl Picture {
    pub fn draw(self, draw_plot: impl FnOnce(&Area) -> Drawn) -> Result<Figure, Error> {
        let Self { title, caption, legend, size: (width, height) } = self;
        let keys = flow(&legend, width, |(Key::Line(_, label) | Key::Ring(_, label))| SYMBOL + length(label) + INDENT);
        let plot = Sheet::draw(width, height + LINE * keys.len() as u32 + LINE / 2, |area| {
            let (above, below) = area.split_vertically(px(height));
            draw_plot(&above)?;
            draw_legend(&below, &keys)
        })?;

        let lines = flow(caption.split(' '), width, |word| length(word) + LETTER);
        let heading = Sheet::draw(width, LINE * (2 + lines.len() as u32), |area| {
            area.draw_text(&title, &font(22).into(), at(INDENT, 14))?;
            lines.iter().zip(2..).try_for_each(|(line, row)| {
                let words: Vec<_> = line.iter().map(|&(_, word)| word).collect();
                area.draw_text(&words.join(" "), &font(16).color(&GREY), at(INDENT, LINE * row))
            })
        })?;
        Ok(Figure { title, caption, heading, plot })
    }
}

impl Figure {
    /// The width of a picture that is saved as a file, and the most that one is ever given.
    pub const FULL_WIDTH: u32 = 720;

    /// An SVG document without the title and the caption, for a page that sets them itself.
    pub fn bare(&self) -> &str {
        &self.plot.svg
    }

    /// One SVG document with the figures one below another, each under its title and caption.
    pub fn stack(figures: &[Self]) -> String {
        let (mut body, mut width, mut height) = (String::new(), 0, 0);
        for sheet in figures.iter().flat_map(|figure| [&figure.heading, &figure.plot]) {
            body += &format!("<g transform=\"translate(0 {height})\">\n{}</g>\n", sheet.svg);
            (width, height) = (width.max(sheet.width), height + sheet.height);
        }
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        format!("<svg {size} xmlns=\"http://www.w3.org/2000/svg\">\n{body}</svg>\n")
    }
}

/// A whole SVG document.
struct Sheet {
    svg: String,
    width: u32,
    height: u32,
}

impl Sheet {
    fn draw(width: u32, height: u32, draw: impl FnOnce(&Area) -> Drawn) -> Result<Self, Error> {
        let mut svg = String::new();
        let page = |svg: &mut String| {
            let root = SVGBackend::with_string(svg, (px(width), px(height))).into_drawing_area();
            root.fill(&WHITE)?;
            draw(&root)?;
            root.present()
        };
        page(&mut svg).map_err(|error| Error::Picture(error.to_string()))?;
        let size = |width, height| format!(r#"width="{width}" height="{height}""#);
        let svg = svg.replacen(&size(px(width), px(height)), &size(width, height), 1);
        Ok(Self { svg: svg.replacen("</svg>", &format!("{}\n</svg>", dark_style()), 1), width, height })
    }
}

fn dark_style() -> String {
    let hex = |RGBColor(red, green, blue)| format!("#{red:02X}{green:02X}{blue:02X}");
    let rules = IN_THE_DARK.iter().flat_map(|&(light, dark)| {
        ["fill", "stroke"].map(|paint| format!(r#"[{paint}="{}"]{{{paint}:{}}}"#, hex(light), hex(dark)))
    });
    format!("<style>@media (prefers-color-scheme:dark){{{}}}</style>", rules.collect::<String>())
}

fn draw_legend(area: &Area, lines: &[Vec<(u32, &Key)>]) -> Drawn {
    let style = TextStyle::from(font(16)).pos(Pos::new(HPos::Left, VPos::Center));
    for (line, row) in lines.iter().zip(0..) {
        let middle = LINE * row + LINE / 2;
        for &(left, key) in line {
            let (Key::Line(colour, label) | Key::Ring(colour, label)) = key;
            let stroke = colour.stroke_width(px(2));
            match key {
                Key::Line(..) => area.draw(&PathElement::new([at(left, middle), at(left + 18, middle)], stroke))?,
                Key::Ring(..) => area.draw(&Circle::new(at(left + 9, middle), px(6), stroke))?,
            }
            area.draw_text(label, &style, at(left + SYMBOL, middle))?;
        }
    }
    Ok(())
}

/// Sets items out in lines, each with the place of its left end.
fn flow<T: Copy>(items: impl IntoIterator<Item = T>, width: u32, length: impl Fn(T) -> u32) -> Vec<Vec<(u32, T)>> {
    let (mut lines, mut left) = (Vec::<Vec<_>>::new(), INDENT);
    for item in items {
        match lines.last_mut() {
            Some(line) if left + length(item) <= width - INDENT => line.push((left, item)),
            _ => {
                left = INDENT;
                lines.push(vec![(left, item)]);
            }
        }
        left += length(item);
    }
    lines
}

fn length(text: &str) -> u32 {
    LETTER * text.chars().count() as u32
}

fn at(x: u32, y: u32) -> (i32, i32) {
    (px(x) as i32, px(y) as i32)
}

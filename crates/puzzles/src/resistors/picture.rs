//! The potentials around the terminals when 1 A flows between them.

use plotters::prelude::*;

use super::{Node, Terminals, from_origin};
use crate::drawing::{self, Axis, DEEP_BLUE, GREY, VERMILION, px};
use crate::{Error, Figure};

/// The most cells drawn from the centre to the edge. A wider view shows a sample of the nodes.
const MOST_CELLS: i64 = 18;

pub fn potentials(terminals: Terminals, ohms: f64) -> Result<Figure, Error> {
    let from = Node { m: 0, n: 0, ..terminals.from };
    let to = terminals.to.shifted(-terminals.from.m, -terminals.from.n);
    let radius = 0.75 * to.distance_from_origin() + 5.0;
    let stride = (radius / MOST_CELLS as f64).ceil() as i64;
    let centre = (from.position().0.midpoint(to.position().0), from.position().1.midpoint(to.position().1));
    let in_view = |node: &Node| (node.position().0 - centre.0).hypot(node.position().1 - centre.1) <= radius;
    let lattice = from.lattice();
    let sites = &lattice.sites()[..if stride == 1 { lattice.sites().len() } else { 1 }];
    let steps = || (-MOST_CELLS - 1..=MOST_CELLS + 1).map(|step| step * stride);
    let nodes: Vec<_> = steps()
        .flat_map(|m| steps().flat_map(move |n| sites.iter().map(move |&site| Node { site, m, n })))
        .map(|node| node.shifted(to.m / 2, to.n / 2))
        .filter(in_view)
        .chain([from, to])
        .collect();

    // By superposition of a source and a sink, with zero far away.
    let volts = |node: Node| (from_origin(node.seen_from(to)) - from_origin(node.seen_from(from))) / 2.0;
    let peak = if ohms > 0.0 { ohms / 2.0 } else { 1.0 };
    let title = format!("Potentials on the {lattice} grid of 1-ohm resistors");
    let sampled = if stride > 1 { format!(" One cell in {stride} is shown each way.") } else { String::new() };
    let subtitle = format!("1 A makes {ohms:.6} V between the terminals.{sampled}");

    drawing::render((800, 720), &title, &subtitle, |area| {
        let scale = Axis { label: "potential (V)", range: -peak..peak };
        let area = drawing::colour_bar(area, scale, |fraction| shade(2.0 * fraction - 1.0), drawing::number)?;
        let corners = [-radius, radius].map(|side| (centre.0 + side, centre.1 + side));
        let mut chart = drawing::map(&area, ["x (edges)", "y (edges)"], corners.into_iter())?;
        if stride == 1 {
            let edges = nodes.iter().flat_map(|node| node.neighbours().filter(in_view).map(move |near| (node, near)));
            let once_each = edges.map(|(node, near)| [node.position(), near.position()]).filter(|[a, b]| a < b);
            chart.draw_series(once_each.map(|ends| PathElement::new(ends, GREY.stroke_width(px(1)))))?;
        }
        let size = (f64::from(px(84)) * stride as f64 / radius) as u32 + px(1);
        for &node in &nodes {
            let fill = shade(volts(node) / peak).filled();
            chart.draw_series(
                [fill, GREY.stroke_width(px(1) / 2)].map(|style| Circle::new(node.position(), size, style)),
            )?;
        }
        drawing::mark(&mut chart, &format!("in at {}", terminals.from), VERMILION, from.position())?;
        drawing::mark(&mut chart, &format!("out at {}", terminals.to), DEEP_BLUE, to.position())?;
        drawing::legend(&mut chart, SeriesLabelPosition::UpperLeft)
    })
}

/// Blue at -1, white at 0 and red at 1. The colour rises steeply from white, since most potentials are small.
fn shade(level: f64) -> RGBColor {
    let RGBColor(red, green, blue) = if level < 0.0 { DEEP_BLUE } else { VERMILION };
    let tint = |channel: u8| (255.0 - level.abs().min(1.0).powf(0.7) * f64::from(255 - channel)) as u8;
    RGBColor(tint(red), tint(green), tint(blue))
}

//! The potentials around the terminals when 1 A flows between them.

use plotters::prelude::*;

use super::{Lattice, Node, Terminals, from_origin};
use crate::drawing::{self, Axis, DEEP_BLUE, GREY, Key, Picture, SKY_BLUE, VERMILION, px};
use crate::{Error, Figure};

/// The most cells drawn from the centre to the edge. A wider view shows a sample of the nodes.
const MOST_CELLS: i64 = 18;
/// The nodes are pale on a dark page too, so what is written on them must not turn pale with it, as black does.
const INK: RGBColor = RGBColor(20, 20, 20);

pub fn potentials(terminals: Terminals, ohms: f64, width: u32) -> Result<Figure, Error> {
    // Coordinates can be too large for floating point, so everything is laid out from the first terminal's cell.
    let from = Node { m: 0, n: 0, ..terminals.from };
    let to = terminals.to.shifted(-terminals.from.m, -terminals.from.n);
    let name = |node: Node| node.shifted(terminals.from.m, terminals.from.n).to_string().replace(['(', ')'], "");
    let side = width.min(520);
    let radius = 0.6 * to.distance_from_origin() + f64::from(side) / 200.0;
    let stride = (radius / MOST_CELLS as f64).ceil() as i64;
    let centre = between(from, to);
    let in_view = |node: &Node| (node.position().0 - centre.0).hypot(node.position().1 - centre.1) <= radius;
    let lattice = from.lattice();
    let sites = &lattice.sites()[..if stride == 1 { lattice.sites().len() } else { 1 }];
    let steps = || (-MOST_CELLS - 1..=MOST_CELLS + 1).map(|step| step * stride);
    let nodes: Vec<_> = steps()
        .flat_map(|m| steps().flat_map(move |n| sites.iter().map(move |&site| Node { site, m, n })))
        .map(|node| node.shifted(to.m / 2, to.n / 2))
        .filter(|node| in_view(node) && ![from, to].contains(node))
        .chain([from, to])
        .collect();

    // By superposition of a source and a sink, with zero far away.
    let volts = |node: Node| (from_origin(node.seen_from(to)) - from_origin(node.seen_from(from))) / 2.0;
    let peak = if ohms > 0.0 { ohms / 2.0 } else { 1.0 };

    let reach = radius + 0.4 * stride as f64;
    let node_size = (0.18 * f64::from(side) * stride as f64 / reach) as u32;
    // A node bears as much of its name as there is room for: all of it, or its letter.
    let room = if stride == 1 { node_size as usize / 3 } else { 0 };
    let has_names = room > 0 && nodes.iter().all(|&node| name(node).len() <= room);
    let has_letters = room > 0 && lattice == Lattice::Hex;

    let layout = match lattice {
        _ if stride > 1 => &format!("The terminals are far apart, so only one node in {stride} is shown each way."),
        Lattice::Hex => {
            "Each line is a resistor, and joins an A node to a B node. Of a node's two numbers, the first grows to the \
             right, and the second up and to the right."
        }
        Lattice::Square => "Each line is a resistor. A node's first number grows to the right, and its second upwards.",
    };
    let picture = Picture {
        title: format!("Potentials on the {lattice} grid of 1-ohm resistors"),
        caption: format!(
            "A current of 1 A flows in at one ringed node and out at the other, and each node is coloured by its \
             potential. The two differ by {} V, which is the resistance in ohms. {layout}",
            drawing::number(ohms)
        ),
        legend: vec![
            Key::Ring(VERMILION, format!("in at {}", terminals.from)),
            Key::Ring(DEEP_BLUE, format!("out at {}", terminals.to)),
        ],
        size: (width, side + 62),
    };
    picture.draw(|area| {
        let scale = Axis { label: "potential (V)", range: -peak..peak };
        let area = drawing::colour_bar(area, scale, |fraction| shade(2.0 * fraction - 1.0), drawing::number)?;
        let corners = [-reach, reach].map(|side| (centre.0 + side, centre.1 + side));
        let mut chart = drawing::map(&area, None, corners.into_iter())?;
        if stride == 1 {
            // An edge that leaves the view is drawn half way, to show that the grid goes on.
            let halves =
                nodes.iter().flat_map(|node| node.neighbours().map(|near| [node.position(), between(*node, near)]));
            chart.draw_series(halves.map(|ends| PathElement::new(ends, GREY.stroke_width(px(1)))))?;
        }
        for &node in &nodes {
            let styles = [shade(volts(node) / peak).filled(), GREY.stroke_width(px(1) / 2)];
            chart.draw_series(styles.map(|style| Circle::new(node.position(), px(node_size), style)))?;
            if has_names || has_letters {
                let shown = name(node).chars().take(if has_names { room } else { 1 }).collect();
                drawing::annotate(&mut chart, shown, INK, node.position())?;
            }
        }
        let rings = [(from, VERMILION), (to, DEEP_BLUE)]
            .map(|(node, colour)| Circle::new(node.position(), px(node_size + 3), colour.stroke_width(px(3))));
        chart.draw_series(rings).map(drop)
    })
}

fn between(one: Node, other: Node) -> (f64, f64) {
    let ((x1, y1), (x2, y2)) = (one.position(), other.position());
    (x1.midpoint(x2), y1.midpoint(y2))
}

/// Blue at -1, pale at 0 and orange at 1. The colour rises steeply from 0, since most potentials are small.
fn shade(level: f64) -> RGBColor {
    const PALE: f64 = 240.0;
    let RGBColor(red, green, blue) = if level < 0.0 { SKY_BLUE } else { RGBColor(240, 130, 60) };
    let tint = |channel: u8| (PALE - level.abs().min(1.0).powf(0.7) * (PALE - f64::from(channel))) as u8;
    RGBColor(tint(red), tint(green), tint(blue))
}

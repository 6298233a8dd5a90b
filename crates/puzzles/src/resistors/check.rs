//! Kirchhoff's laws on finite grids. For nodes too far apart for those, the logarithmic law of long distances.

use std::f64::consts::PI;

use super::{Lattice, Node, Terminals, display};
use crate::{Check, Progress};

/// The furthest offset, in cells along an axis, that finite grids are built for.
const FURTHEST: i64 = 24;
const EULER_GAMMA: f64 = 0.577_215_664_901_532_9;

pub fn check(terminals: Terminals, claimed: f64, progress: Progress) -> Check {
    let offset = terminals.offset();
    let reach = offset.m.abs().max(offset.n.abs());
    let (method, ohms, tolerance, basis) = if reach <= FURTHEST {
        let radius = (3 * reach).max(20);
        let (ohms, tolerance) = extrapolate(offset, radius, progress);
        let basis = format!("Extrapolated from grids {} and {} cells wide", 2 * radius + 1, 4 * radius + 1);
        ("Kirchhoff's laws", ohms, tolerance, basis)
    } else {
        let (ohms, tolerance) = asymptote(offset);
        ("the far-field law", ohms, tolerance, "Too far apart for a finite grid, so taken from the asymptote".into())
    };
    Check {
        method,
        answer: display(ohms),
        detail: format!("{basis}, and good to {tolerance:.0e} ohm."),
        agrees: (ohms - claimed).abs() <= tolerance,
    }
}

/// A finite grid's excess resistance falls with the square of its width, so two widths cancel it.
/// Returns the estimate and a bound on the error left, which falls with the fourth power.
fn extrapolate(offset: Node, radius: i64, progress: Progress) -> (f64, f64) {
    let centred = |node: Node| node.shifted(-offset.m / 2, -offset.n / 2);
    let terminals = Terminals { from: centred(offset.lattice().origin()), to: centred(offset) };
    let [(coarse, coarse_area), (fine, fine_area)] = [radius, 2 * radius].map(|radius| {
        (Network::new(offset.lattice(), radius).resistance(terminals, progress), (2 * radius + 1).pow(2))
    });
    let (coarse_area, fine_area) = (coarse_area as f64, fine_area as f64);
    let ohms = (fine_area * fine - coarse_area * coarse) / (fine_area - coarse_area);
    (ohms, 1e-5 + (coarse - fine).powi(2))
}

/// The limit for long distances, and a bound on its error.
fn asymptote(offset: Node) -> (f64, f64) {
    let distance = offset.distance_from_origin();
    let (ohms, error) = match offset.lattice() {
        Lattice::Hex => (3f64.sqrt() / PI * (distance.ln() + EULER_GAMMA + 2f64.ln()), 0.1 / distance.powi(2)),
        Lattice::Square => ((distance.ln() + EULER_GAMMA + 8f64.ln() / 2.0) / PI, 0.1 / distance.powi(2)),
    };
    (ohms, error + 1e-11)
}

/// The nodes whose coordinates are within `radius` of zero, and the resistors among them.
struct Network {
    lattice: Lattice,
    radius: i64,
    /// Each node's neighbours. Spare places name the node itself, as a resistor that carries no current.
    neighbours: Vec<[usize; 4]>,
}

impl Network {
    fn new(lattice: Lattice, radius: i64) -> Self {
        let mut network = Self { lattice, radius, neighbours: Vec::new() };
        for m in -radius..=radius {
            for n in -radius..=radius {
                for &site in lattice.sites() {
                    let mut places = [network.neighbours.len(); 4];
                    let inside =
                        Node { site, m, n }.neighbours().filter(|near| near.m.abs().max(near.n.abs()) <= radius);
                    places.iter_mut().zip(inside).for_each(|(place, near)| *place = network.index(near));
                    network.neighbours.push(places);
                }
            }
        }
        network
    }

    fn index(&self, node: Node) -> usize {
        let cell = (node.m + self.radius) * (2 * self.radius + 1) + node.n + self.radius;
        let sites = self.lattice.sites();
        cell as usize * sites.len() + usize::from(node.site != sites[0])
    }

    /// The voltage across the terminals when 1 A flows between them, by conjugate gradients.
    fn resistance(&self, terminals: Terminals, progress: Progress) -> f64 {
        const DIGITS: f64 = 13.0;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut unmet_current = vec![0.0; self.neighbours.len()];
        unmet_current[self.index(terminals.from)] += 1.0;
        unmet_current[self.index(terminals.to)] -= 1.0;
        let (mut direction, mut outflow) = (unmet_current.clone(), unmet_current.clone());
        let mut error = dot(&unmet_current, &unmet_current);
        // The resistance is the power dissipated, to which each round adds a known share.
        let mut ohms = 0.0;
        for _ in 0..self.neighbours.len() {
            if -error.log10() > DIGITS {
                break;
            }
            progress((-10.0 * error.log10()) as u64, (10.0 * DIGITS) as u64);
            for ((outflow, here), near) in outflow.iter_mut().zip(&direction).zip(&self.neighbours) {
                *outflow = 4.0 * here - near.iter().map(|&index| direction[index]).sum::<f64>();
            }
            let stride = error / dot(&direction, &outflow);
            ohms += stride * error;
            unmet_current.iter_mut().zip(&outflow).for_each(|(unmet, outflow)| *unmet -= stride * outflow);
            let previous_error = std::mem::replace(&mut error, dot(&unmet_current, &unmet_current));
            let carried = error / previous_error;
            direction.iter_mut().zip(&unmet_current).for_each(|(next, unmet)| *next = unmet + carried * *next);
        }
        ohms
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UNWATCHED;

    fn from_origin(to: &str) -> Terminals {
        let to: Node = to.parse().unwrap();
        Terminals { from: to.lattice().origin(), to }
    }

    #[test]
    fn finite_grids_have_their_known_resistances() {
        for (to, at_10, at_40) in [
            ("B,0,0", 0.6676909, 0.6667355),
            ("A,1,0", 1.0029206, 1.0001962),
            ("B,-1,-1", 1.1068145, 1.1029334),
            ("B,1,0", 1.2377111, 1.2311472),
            ("A,1,1", 1.3172480, 1.3085932),
            ("A,2,0", 1.3957877, 1.3848383),
            ("1,1", 0.6391402, 0.6367867),
            ("2,1", 0.7796072, 0.7736572),
        ] {
            let terminals = from_origin(to);
            for (radius, expected) in [(10, at_10), (40, at_40)] {
                let ohms = Network::new(terminals.to.lattice(), radius).resistance(terminals, UNWATCHED);
                assert!((ohms - expected).abs() < 1e-7, "{to} at radius {radius}: {ohms}");
            }
        }
    }

    #[test]
    fn rejects_a_slightly_wrong_resistance() {
        assert!(!check(from_origin("A,1,0"), 1.0001, UNWATCHED).agrees);
        assert!(!check(from_origin("A,100,0"), 3.5423, UNWATCHED).agrees);
    }
}

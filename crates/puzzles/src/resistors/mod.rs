//! The resistance between two nodes of an infinite grid of 1-ohm resistors (after xkcd 356), by its Green's function.

mod check;
mod lattice;
mod picture;
mod quadrature;
mod question;

use std::f64::consts::{FRAC_PI_2, PI};

pub use check::check;
use lattice::Site;
pub use lattice::{Lattice, Node};
pub(super) use question::{PARAMETERS, answer};

use super::Error;

/// Two nodes of one lattice.
#[derive(Clone, Copy)]
pub struct Terminals {
    pub from: Node,
    pub to: Node,
}

impl Terminals {
    /// A node that is not given is that of the published question.
    pub fn new(lattice: Lattice, from: Option<Node>, to: Option<Node>) -> Result<Self, Error> {
        let (from, to) = (from.unwrap_or(lattice.origin()), to.unwrap_or(lattice.published_target()));
        match [("from", from), ("to", to)].into_iter().find(|(_, node)| node.lattice() != lattice) {
            Some((name, node)) => {
                let problem = format!("{node} is a node of the {} lattice, not the {lattice} one", node.lattice());
                Err(Error::parameter(name, problem))
            }
            None => Ok(Self { from, to }),
        }
    }

    fn offset(self) -> Node {
        self.to.seen_from(self.from)
    }
}

/// The resistance, in ohms.
pub fn solve(terminals: Terminals) -> f64 {
    from_origin(terminals.offset())
}

pub fn display(ohms: f64) -> String {
    format!("{ohms:.5} ohm")
}

/// Both integrands hold a wave under an envelope that decays like exp(-|m| u). Among the nodes that symmetry makes
/// equal, we take the one with the largest |m|. Its wave dies within a few turns, so any distance costs little.
fn from_origin(node: Node) -> f64 {
    let Node { site, m, n } = node;
    match site {
        Site::B => node.neighbours().map(from_origin).sum::<f64>() / 3.0,
        _ if (m, n) == (0, 0) => 0.0,
        Site::A => {
            let mut axes = [m, n, -m - n];
            axes.sort_by_key(|axis| axis.abs());
            let (power, frequency) = (axes[2].abs() as f64, (axes[1] - axes[0]) as f64);
            let integrand = |u: f64| {
                let sine_squared = u.sin().powi(2);
                let q = (sine_squared * (3.0 + sine_squared)).sqrt();
                let log_decay = (-sine_squared).ln_1p() / 2.0 - (sine_squared + q).ln_1p();
                one_minus_damped_wave(power * log_decay, frequency * u) / q
            };
            3.0 / PI * quadrature::integrate(1.0 / power, FRAC_PI_2, integrand)
        }
        Site::Square => {
            let (power, frequency) = (m.abs().max(n.abs()) as f64, m.abs().min(n.abs()) as f64);
            let integrand = |u: f64| {
                let versine = 2.0 * (u / 2.0).sin().powi(2);
                let q = (versine * (versine + 2.0)).sqrt();
                one_minus_damped_wave(-power * (versine + q).ln_1p(), frequency * u) / q
            };
            quadrature::integrate(1.0 / power, PI, integrand) / PI
        }
    }
}

/// 1 - exp(log_amplitude) cos(phase), without cancellation when both are tiny.
fn one_minus_damped_wave(log_amplitude: f64, phase: f64) -> f64 {
    2.0 * log_amplitude.exp() * (phase / 2.0).sin().powi(2) - log_amplitude.exp_m1()
}

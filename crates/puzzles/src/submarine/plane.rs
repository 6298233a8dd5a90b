//! Why no strategy works in the plane, even against a submarine that starts at the origin.
//!
//! A bomb at time t catches a disc of velocities of radius epsilon/t. The areas of all these discs add up to
//! pi^3 epsilon^2 / 6, so most of the plane of velocities escapes.

use std::f64::consts::{PI, SQRT_2, TAU};

use super::require_epsilon;
use crate::error::require_within;
use crate::{Check, Error, Progress};

pub const DEFAULT_BOMBS: u64 = 1000;
const MOST_BOMBS: u64 = 100_000_000;
/// In epsilons. A disc of velocities this wide has more area than all the bombs together.
const SEARCH_RADIUS: f64 = 1.3;
const CANDIDATES: u32 = 1000;

pub struct Escape {
    pub epsilon: f64,
    pub bombs: u64,
    /// The most area of velocities that any bombs whatever can cover.
    pub area_bound: f64,
    /// A velocity that the spiral's bombs all miss.
    pub velocity: (f64, f64),
}

/// The velocities, in epsilons, that a spiral search aims at: zero, then outwards with each disc overlapping the last.
pub(super) fn spiral() -> impl Iterator<Item = (u64, (f64, f64))> {
    let (mut radius, mut angle) = (1.0, 0f64);
    let outer = (2..).map(move |time: u64| {
        let aim = (radius * angle.cos(), radius * angle.sin());
        let stride = SQRT_2 / (time as f64 + 0.5);
        angle += stride / radius;
        radius += stride * stride / (radius * TAU);
        (time, aim)
    });
    std::iter::once((1, (0.0, 0.0))).chain(outer)
}

pub fn solve(epsilon: f64, bombs: u64, progress: Progress) -> Result<Escape, Error> {
    require_epsilon(epsilon)?;
    require_within("limit", bombs, 0..=MOST_BOMBS)?;
    let escapes = |&(x, y): &(f64, f64)| {
        spiral().take(bombs as usize).all(|(time, aim)| {
            if time % (1 << 18) == 0 {
                progress(time, bombs);
            }
            ((x - aim.0).powi(2) + (y - aim.1).powi(2)) * (time as f64).powi(2) > 1.01
        })
    };
    // Turning by the golden angle spreads the candidates evenly over the disc, from its rim inwards.
    let candidate = |index: u32| {
        let radius = SEARCH_RADIUS * (1.0 - f64::from(index) / f64::from(CANDIDATES)).sqrt();
        let (sine, cosine) = (f64::from(index) * PI * (3.0 - 5f64.sqrt())).sin_cos();
        (radius * cosine, radius * sine)
    };
    let found = (0..CANDIDATES).map(candidate).find(escapes);
    let (x, y) = found.ok_or_else(|| Error::Limit(format!("none of the {CANDIDATES} velocities tried escapes")))?;
    let area_bound = PI.powi(3) * epsilon * epsilon / 6.0;
    Ok(Escape { epsilon, bombs, area_bound, velocity: (x * epsilon, y * epsilon) })
}

/// Flies the submarine through the sea itself, and adds up the discs one by one.
pub fn check(claimed: &Escape, progress: Progress) -> Check {
    let Escape { epsilon, bombs, area_bound, velocity } = *claimed;
    let (mut nearest, mut area) = (f64::INFINITY, 0.0);
    for (time, aim) in spiral().take(bombs as usize) {
        if time % (1 << 18) == 0 {
            progress(time, bombs);
        }
        let time = time as f64;
        let (submarine, bomb) =
            ((velocity.0 * time, velocity.1 * time), (aim.0 * epsilon * time, aim.1 * epsilon * time));
        nearest = nearest.min((submarine.0 - bomb.0).hypot(submarine.1 - bomb.1));
        area += PI * (epsilon / time).powi(2);
    }
    Check {
        method: "flying the submarine",
        answer: if nearest >= epsilon { "escapes" } else { "is hit" }.into(),
        detail: format!("The nearest bomb falls {nearest:.6} away, and the discs' areas add up to {area:.6}."),
        agrees: nearest >= epsilon && area <= area_bound * (1.0 + 1e-8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UNWATCHED;

    #[test]
    fn the_check_rejects_a_velocity_that_is_aimed_at() {
        let escape = Escape { velocity: spiral().nth(500).unwrap().1, ..solve(1.0, 1000, UNWATCHED).unwrap() };
        assert!(!check(&escape, UNWATCHED).agrees);
    }
}

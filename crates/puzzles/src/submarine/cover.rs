//! Proves, in exact arithmetic, that bombs leave no submarine of a box alive.
//!
//! Each submarine is a point of the (x0, v) plane. A bomb at f and time t removes the strip |x0 + v*t - f| < epsilon.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dashu_ratio::RBig;

/// Whether the strips of `bombs`, given as (time, place), cover the whole box.
pub fn clears(
    x0: RangeInclusive<f64>,
    velocity: RangeInclusive<f64>,
    epsilon: f64,
    bombs: impl Iterator<Item = (u64, f64)>,
) -> bool {
    let ((left, right), (bottom, top)) = (x0.into_inner(), velocity.into_inner());
    let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
    let mut survivors = vec![corners.map(|(x0, velocity)| Point::new(exact(x0), exact(velocity))).to_vec()];
    let epsilon = exact(epsilon);
    for (time, bomb) in bombs {
        let bomb = exact(bomb);
        let (low, high) = (Edge::new(time, &bomb - &epsilon), Edge::new(time, bomb + &epsilon));
        survivors = survivors
            .iter()
            .flat_map(|polygon| [low.cut(polygon, Ordering::Greater), high.cut(polygon, Ordering::Less)])
            .filter(|polygon| !polygon.is_empty())
            .collect();
    }
    survivors.is_empty()
}

fn exact(number: f64) -> RBig {
    RBig::try_from(number).expect("parameters are bounded, so every bomb is finite")
}

/// A corner of a convex polygon, with rounded coordinates beside the exact ones to settle most questions quickly.
#[derive(Clone)]
struct Point {
    x0: RBig,
    velocity: RBig,
    rounded: (f64, f64),
}

impl Point {
    fn new(x0: RBig, velocity: RBig) -> Self {
        Self { rounded: (x0.to_f64_fast(), velocity.to_f64_fast()), x0, velocity }
    }
}

/// The submarines that are exactly at `place` at `time`.
struct Edge {
    time: u64,
    place: RBig,
    rounded_place: f64,
}

impl Edge {
    fn new(time: u64, place: RBig) -> Self {
        Self { time, rounded_place: place.to_f64_fast(), place }
    }

    fn lead(&self, point: &Point) -> RBig {
        &point.x0 + &point.velocity * RBig::from(self.time) - &self.place
    }

    fn side(&self, point: &Point) -> Ordering {
        let terms = [point.rounded.0, point.rounded.1 * self.time as f64, -self.rounded_place];
        let (lead, magnitude) = (terms.iter().sum::<f64>(), terms.iter().map(|term| term.abs()).sum::<f64>());
        if lead.abs() > 1e-12 * magnitude { lead.total_cmp(&0.0) } else { self.lead(point).cmp(&RBig::ZERO) }
    }

    /// What is left of a polygon without the points strictly on the `removed` side.
    fn cut(&self, polygon: &[Point], removed: Ordering) -> Vec<Point> {
        let sides: Vec<_> = polygon.iter().map(|point| self.side(point)).collect();
        let mut kept = Vec::new();
        for (index, point) in polygon.iter().enumerate() {
            let following = (index + 1) % polygon.len();
            if sides[index] != removed {
                kept.push(point.clone());
            }
            if sides[index].is_ne() && sides[following] == sides[index].reverse() {
                kept.push(self.crossing(point, &polygon[following]));
            }
        }
        kept
    }

    fn crossing(&self, from: &Point, to: &Point) -> Point {
        let lead = self.lead(from);
        let fraction = &lead / (&lead - self.lead(to));
        let velocity = &from.velocity + fraction * (&to.velocity - &from.velocity);
        Point::new(&self.place - &velocity * RBig::from(self.time), velocity)
    }
}

#[cfg(test)]
mod tests {
    use super::super::sweep::{Bounds, Sweep};
    use super::*;

    #[test]
    fn a_sweep_needs_every_one_of_its_first_bombs() {
        let bombs = || (1..).zip(Sweep::new(Bounds { x0: 10.0, velocity: 2.0 }, 1.0, 0));
        assert!(clears(-10.0..=10.0, -2.0..=2.0, 1.0, bombs()));
        for skipped in 1..60 {
            assert!(!clears(-10.0..=10.0, -2.0..=2.0, 1.0, bombs().filter(|&(time, _)| time != skipped)));
        }
    }

    #[test]
    fn strips_that_only_touch_leave_a_line_alive() {
        assert!(!clears(-1.0..=1.0, 0.0..=0.0, 1.0, [(1, -1.0), (2, 1.0)].into_iter()));
    }
}

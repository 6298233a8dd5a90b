//! Who starts where, and how fast they can go. Lengths are in metres and times in seconds.

use crate::Error;
use crate::error::require_within;

/// Magnitudes outside this range would let rounding swamp the answer.
const SMALLEST: f64 = 1e-6;
const LARGEST: f64 = 1e9;
/// Degrees. A heading this near to a raptor's bearing is that bearing, to within rounding.
const HEAD_ON: f64 = 1e-12;
/// A chase is over when the time left is certain to be less than this fraction of the time gone.
const NEGLIGIBLE: f64 = 1e-10;

#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// The side of the triangle of raptors around the runner.
    pub side: f64,
    /// The runner's speed.
    pub speed: f64,
    pub wounded: f64,
    pub healthy: f64,
    /// Zero stands for none: the raptors start at top speed.
    pub acceleration: f64,
    pub radius: f64,
    /// In place of the triangle, one healthy raptor at this distance.
    pub lone: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Raptor {
    pub distance: f64,
    /// Degrees from the direction that headings are measured from.
    pub bearing: f64,
    pub top_speed: f64,
    pub acceleration: f64,
}

impl Scene {
    #[cfg(test)]
    pub const PUBLISHED: Self =
        Self { side: 20.0, speed: 6.0, wounded: 10.0, healthy: 25.0, acceleration: 0.0, radius: 0.0, lone: None };

    pub fn validate(&self) -> Result<(), Error> {
        require_within("side", self.side, SMALLEST..=LARGEST)?;
        self.lone.map_or(Ok(()), |distance| require_within("lone", distance, SMALLEST..=LARGEST))?;
        require_within("radius", self.radius, 0.0..=LARGEST)?;
        let rates = [
            ("speed", self.speed),
            ("wounded", self.wounded),
            ("healthy", self.healthy),
            ("acceleration", self.acceleration),
        ];
        for (name, rate) in rates {
            require_within(name, rate, if rate > 0.0 { SMALLEST } else { 0.0 }..=LARGEST)?;
        }
        Ok(())
    }

    /// What to call the raptor that headings are measured from.
    pub fn first_raptor(&self) -> &'static str {
        if self.lone.is_some() { "the raptor" } else { "the wounded raptor" }
    }

    /// The raptor that headings are measured from comes first.
    pub fn raptors(&self) -> Vec<Raptor> {
        let distance = self.lone.unwrap_or(self.side / 3f64.sqrt());
        let raptor = |bearing, top_speed| Raptor { distance, bearing, top_speed, acceleration: self.acceleration };
        match self.lone {
            Some(_) => vec![raptor(0.0, self.healthy)],
            None => vec![raptor(0.0, self.wounded), raptor(120.0, self.healthy), raptor(-120.0, self.healthy)],
        }
    }
}

impl Raptor {
    pub fn time_to_top_speed(&self) -> f64 {
        if self.acceleration > 0.0 { self.top_speed / self.acceleration } else { 0.0 }
    }

    pub fn speed_at(&self, time: f64) -> f64 {
        if time < self.time_to_top_speed() { self.acceleration * time } else { self.top_speed }
    }

    /// The angle between a heading and this raptor, in radians from 0 to pi.
    pub fn angle_from(&self, heading: f64) -> f64 {
        let degrees = (heading - self.bearing).abs();
        if degrees < HEAD_ON { 0.0 } else { degrees.min(360.0 - degrees).to_radians() }
    }

    /// Steps shrink with the gap, so they never close it. No small gap can stand in for capture either: a raptor that
    /// is barely the faster takes long over it, and a slower one passes by.
    pub fn has_arrived(&self, now: f64, gap: f64, fleeing: f64) -> bool {
        gap <= NEGLIGIBLE * now * (self.speed_at(now) - fleeing).max(0.0)
    }

    /// A time in which `separation` changes by at most about `fraction` of itself, and the speed does not level off.
    pub fn short_time(&self, now: f64, separation: f64, runner_speed: f64, fraction: f64) -> f64 {
        let coasting = fraction * separation / (runner_speed + self.speed_at(now));
        match self.time_to_top_speed() - now {
            left if left > 0.0 => coasting.min(fraction * (separation / self.acceleration).sqrt()).min(left),
            _ => coasting,
        }
    }
}

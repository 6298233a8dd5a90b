//! The practical strategy: sweep from right to left through all the places where a bounded submarine can be.

/// Starts within `x0` of the origin, and speeds up to `velocity`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub x0: f64,
    pub velocity: f64,
}

/// The bombs that clear one box. No survivor is ever right of `front` or faster than `fastest`.
pub struct Sweep {
    pub bounds: Bounds,
    /// The time of the latest bomb.
    pub time: u64,
    front: f64,
    fastest: f64,
    /// A little under a bomb's reach, so that rounding leaves no gaps.
    half_width: f64,
}

impl Sweep {
    pub fn new(bounds: Bounds, epsilon: f64, bombs_spent: u64) -> Self {
        let front = bounds.x0 + bounds.velocity * bombs_spent as f64;
        Self { bounds, time: bombs_spent, front, fastest: bounds.velocity, half_width: 0.99 * epsilon }
    }

    /// With no bounds known, boxes are swept in stages, each twice as tall as the last and as wide as time allows.
    pub fn stage(number: u32, epsilon: f64, bombs_spent: u64) -> Self {
        let bounds = Bounds { x0: epsilon * (bombs_spent + 1) as f64, velocity: epsilon * f64::from(number).exp2() };
        Self::new(bounds, epsilon, bombs_spent)
    }
}

impl Iterator for Sweep {
    type Item = f64;

    fn next(&mut self) -> Option<f64> {
        if self.fastest < -self.bounds.velocity {
            return None;
        }
        self.time += 1;
        self.front += self.fastest;
        let bomb = self.front - self.half_width;
        self.front -= 2.0 * self.half_width;
        self.fastest = self.bounds.velocity.min((self.front + self.bounds.x0) / self.time as f64);
        Some(bomb)
    }
}

/// The bombs of every stage, without end.
pub fn in_stages(epsilon: f64) -> impl Iterator<Item = f64> {
    let (mut number, mut sweep) = (0, Sweep::stage(0, epsilon, 0));
    std::iter::from_fn(move || {
        sweep.next().or_else(|| {
            number += 1;
            sweep = Sweep::stage(number, epsilon, sweep.time);
            sweep.next()
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage_ends(stages: u32) -> Vec<u64> {
        let end_of = |spent: &mut u64, number| {
            *spent += Sweep::stage(number, 1.0, *spent).count() as u64;
            Some(*spent)
        };
        (0..stages).scan(0, end_of).collect()
    }

    #[test]
    fn three_stages_end_at_their_known_times() {
        assert_eq!(stage_ends(3), [4, 72, 8313]);
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
    fn the_fourth_stage_ends_at_its_known_time() {
        assert_eq!(stage_ends(4)[3], 54_008_892);
    }
}

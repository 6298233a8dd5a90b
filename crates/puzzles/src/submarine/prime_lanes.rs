//! The published strategy, repaired.
//!
//! The l-th prime p owns a lane of starting points, one epsilon wide. At each time p*q, with q a prime no smaller
//! than p, it clears the next tile of velocities in that lane, epsilon/t tall. The sum of 1/q diverges, so the tiles
//! reach every velocity.

const BLOCK: u64 = 1 << 15;

/// The rectangle of submarines that one bomb adds to its lane, in epsilons.
pub struct Tile {
    pub time: u64,
    pub bomb: f64,
    /// Where the stack ended before this tile, and where it ends now.
    pub velocities: (f64, f64),
}

fn sign(exponent: usize) -> f64 {
    if exponent.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// The bomb of lane `number`, counted from 1, when its earlier tiles are stacked `height` high.
pub fn bomb(epsilon: f64, number: usize, height: f64, time: u64) -> f64 {
    let centre = sign(number / 2) * (number / 4) as f64;
    epsilon * (centre + sign(number) * (height * time as f64 + 0.5))
}

/// The first lane that is centred on a whole number of epsilons, and stacks its tiles upwards or downwards.
pub fn lane_number(centre: f64, upwards: bool) -> usize {
    match 4 * centre.abs() as usize + 2 * usize::from(centre < 0.0) + usize::from(!upwards) {
        0 => 2,
        number => number,
    }
}

pub fn tiles(number: usize, count: usize) -> Vec<Tile> {
    let mut primes = Primes::new();
    while primes.found.len() < number + count {
        primes.extend_past(primes.sieved_below as u64);
    }
    let mut height = 0.0;
    let tile = |index: usize| {
        let (time, below) = (primes.nth(number - 1) * primes.nth(number - 1 + index), height);
        height += 1.0 / time as f64;
        Tile { time, bomb: bomb(1.0, number, below, time), velocities: (sign(number) * below, sign(number) * height) }
    };
    (0..count).map(tile).collect()
}

/// All the bombs from time 1, worked out a block of times at once.
pub fn bombs(epsilon: f64) -> impl Iterator<Item = f64> {
    let mut primes = Primes::new();
    let mut lanes: Vec<Lane> = Vec::new();
    (1..).step_by(BLOCK as usize).flat_map(move |start: u64| {
        let end = start + BLOCK;
        primes.extend_past(end / 2);
        while primes.nth(lanes.len()).pow(2) < end {
            lanes.push(Lane { next_prime: lanes.len(), height: 0.0 });
        }
        let mut block = vec![0.0; BLOCK as usize];
        for (index, lane) in lanes.iter_mut().enumerate() {
            loop {
                let time = primes.nth(index) * primes.nth(lane.next_prime);
                if time >= end {
                    break;
                }
                block[(time - start) as usize] = bomb(epsilon, index + 1, lane.height, time);
                lane.height += 1.0 / time as f64;
                lane.next_prime += 1;
            }
        }
        block
    })
}

struct Lane {
    /// The index of the prime that this lane's own is multiplied by next.
    next_prime: usize,
    height: f64,
}

/// A sieve of Eratosthenes that grows on demand.
struct Primes {
    found: Vec<u32>,
    sieved_below: usize,
}

impl Primes {
    fn new() -> Self {
        Self { found: vec![2], sieved_below: 3 }
    }

    fn nth(&self, index: usize) -> u64 {
        u64::from(self.found[index])
    }

    fn extend_past(&mut self, least: u64) {
        while self.nth(self.found.len() - 1) <= least {
            let start = self.sieved_below;
            let end = start + start.min(BLOCK as usize);
            let mut is_prime = vec![true; end - start];
            for prime in self.found.iter().map(|&prime| prime as usize).take_while(|prime| prime * prime < end) {
                (start.next_multiple_of(prime)..end)
                    .step_by(prime)
                    .for_each(|multiple| is_prime[multiple - start] = false);
            }
            self.found.extend((start..end).filter(|number| is_prime[number - start]).map(|prime| prime as u32));
            self.sieved_below = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lanes_tiles_lie_within_reach_of_the_bombs_that_are_dropped() {
        let dropped: Vec<f64> = bombs(1.0).take(20_000).collect();
        for (centre, upwards) in (-4..=4).flat_map(|centre| [true, false].map(|up| (f64::from(centre), up))) {
            for Tile { time, bomb, velocities: (from, to) } in tiles(lane_number(centre, upwards), 6) {
                assert_eq!((dropped[time as usize - 1], to > from), (bomb, upwards));
                for (x0, velocity) in [(-0.5, from), (0.5, from), (-0.5, to), (0.5, to)] {
                    assert!((centre + x0 + velocity * time as f64 - bomb).abs() < 1.0 + 1e-9, "{centre} at {time}");
                }
            }
        }
    }
}

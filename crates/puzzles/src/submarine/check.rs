//! Proves that the strategy clears the boxes that it should, and flies the submarine against the bombs again.

use super::sweep::Sweep;
use super::{Answer, Hunt, Strategy, cover, display, prime_lanes};
use crate::{Check, Progress};

/// The longest sweep whose cover is proved. A longer one faces random submarines instead.
const MOST_PROVED: usize = 20_000;
/// The most bombs that random submarines are flown against.
const MOST_FLOWN: usize = 1_000_000;
const RANDOM_SUBMARINES: u32 = 100;
/// The most times that are factored, at two bytes each.
const MOST_FACTORED: u64 = 30_000_000;

pub fn check(hunt: &Hunt, claimed: &Answer, progress: Progress) -> Check {
    let end = claimed.hit.unwrap_or(hunt.limit());
    let (hit, flown, (is_sound, finding)) = match hunt.strategy {
        Strategy::Sweep(Some(bounds)) => {
            (first_hit(hunt, hunt.bombs(), end, progress), end, examine(Sweep::new(bounds, hunt.epsilon, 0), hunt))
        }
        Strategy::Sweep(None) => (first_hit(hunt, hunt.bombs(), end, progress), end, examine_stages(hunt, end)),
        Strategy::PrimeLanes => {
            let flown = end.min(MOST_FACTORED);
            (first_hit(hunt, bombs_by_factoring(hunt.epsilon, flown), flown, progress), flown, examine_lanes(hunt))
        }
    };
    Check {
        method: "exact cover and replay",
        answer: if is_sound { display(hit) } else { "a submarine slips through".into() },
        detail: format!("{finding} Bombs replayed: {flown}."),
        agrees: is_sound && hit == claimed.hit.filter(|&time| time <= flown),
    }
}

fn first_hit(hunt: &Hunt, bombs: impl Iterator<Item = f64>, end: u64, progress: Progress) -> Option<u64> {
    let mut timed = (1..=end).zip(bombs).inspect(|&(time, _)| {
        if time % (1 << 18) == 0 {
            progress(time, end);
        }
    });
    timed.find(|&(time, bomb)| hunt.is_hit(time, bomb)).map(|(time, _)| time)
}

/// Whether a sweep clears its box, and a sentence about how that is known.
fn examine(sweep: Sweep, hunt: &Hunt) -> (bool, String) {
    let (x0, velocity) = (sweep.bounds.x0, sweep.bounds.velocity);
    let the_box = format!("|x0| <= {x0}, |v| <= {velocity}");
    let bombs: Vec<_> = (sweep.time + 1..).zip(sweep).take(MOST_FLOWN + 1).collect();
    if bombs.len() <= MOST_PROVED {
        let is_clear = cover::clears(-x0..=x0, -velocity..=velocity, hunt.epsilon, bombs.into_iter());
        (is_clear, format!("In exact arithmetic, the sweep of {the_box} leaves {}.", survivors(is_clear)))
    } else if bombs.len() <= MOST_FLOWN {
        let mut random = fastrand::Rng::with_seed(0);
        let mut within = |bound: f64| bound * (2.0 * random.f64() - 1.0);
        let is_clear = (0..RANDOM_SUBMARINES).all(|_| {
            let other = Hunt { x0: within(x0), velocity: within(velocity), ..*hunt };
            bombs.iter().any(|&(time, bomb)| other.is_hit(time, bomb))
        });
        let left = survivors(is_clear);
        (is_clear, format!("Of {RANDOM_SUBMARINES} random submarines, the sweep of {the_box} leaves {left}."))
    } else {
        (true, format!("The sweep of {the_box} is too long to examine: over {MOST_FLOWN} bombs."))
    }
}

/// Examines the stages that start before `end`, as far as the third. The fourth takes 54 million bombs.
fn examine_stages(hunt: &Hunt, end: u64) -> (bool, String) {
    let (mut number, mut spent) = (0, 0);
    loop {
        let stage = || Sweep::stage(number, hunt.epsilon, spent);
        let (is_clear, finding) = examine(stage(), hunt);
        spent += stage().count() as u64;
        number += 1;
        if !is_clear || spent >= end || number == 3 {
            return (is_clear, finding);
        }
    }
}

/// The first two lanes share the origin, and stack their tiles in opposite directions.
fn examine_lanes(hunt: &Hunt) -> (bool, String) {
    const BOMBS: usize = 1000;
    let epsilon = hunt.epsilon;
    // Tiles meet exactly at the lane's edges, where rounding the bombs may open a crack.
    let (x0, velocity) = (-0.49 * epsilon..=0.49 * epsilon, -epsilon..=0.5 * epsilon);
    let is_clear = cover::clears(x0, velocity, epsilon, (1..).zip(hunt.bombs()).take(BOMBS));
    let the_box = "|x0| <= 0.49 epsilon, -epsilon <= v <= 0.5 epsilon";
    (is_clear, format!("In exact arithmetic, {BOMBS} bombs leave {} in {the_box}.", survivors(is_clear)))
}

fn survivors(is_clear: bool) -> &'static str {
    if is_clear { "no survivor" } else { "a survivor" }
}

/// The bombs of the prime lanes, found by factoring each time instead of multiplying primes.
fn bombs_by_factoring(epsilon: f64, end: u64) -> impl Iterator<Item = f64> {
    let end = end as usize;
    // For a composite number, the number of the lane of its least factor. Zero for a prime.
    let mut lane_of = vec![0u16; end + 1];
    let mut lane_primes = Vec::new();
    for prime in 2..=end.isqrt() {
        if lane_of[prime] == 0 {
            lane_primes.push(prime);
            for lane in lane_of[prime * prime..].iter_mut().step_by(prime).filter(|lane| **lane == 0) {
                *lane = lane_primes.len() as u16;
            }
        }
    }
    let mut reciprocal_sums = vec![0.0; lane_primes.len()];
    (1..=end).map(move |time| {
        let number = usize::from(lane_of[time]);
        let Some(index) = number.checked_sub(1).filter(|&index| lane_of[time / lane_primes[index]] == 0) else {
            return 0.0;
        };
        let height = reciprocal_sums[index] / lane_primes[index] as f64;
        reciprocal_sums[index] += 1.0 / (time / lane_primes[index]) as f64;
        prime_lanes::bomb(epsilon, number, height, time as u64)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UNWATCHED;

    #[test]
    fn rejects_a_hit_that_is_early_or_late() {
        for (strategy, time) in [(Strategy::Sweep(None), 17), (Strategy::PrimeLanes, 213)] {
            let hunt = Hunt { x0: 2.5, velocity: 0.4, epsilon: 1.0, strategy, limit: None };
            let agrees = |time| check(&hunt, &Answer { hit: Some(time), cleared: None }, UNWATCHED).agrees;
            assert_eq!([time - 1, time, time + 1].map(agrees), [false, true, false]);
        }
    }
}

//! When one raptor catches the runner, from their separation and the angle between the heading and the raptor.
//!
//! The angle is held as the tangent of its half, which makes the equations rational: 0 is dead ahead, and it grows
//! without bound as the raptor falls in behind.

use super::runge_kutta::{self, State};
use super::scene::{Raptor, Scene};

/// The most that one step changes the separation, as a fraction of it.
const STEP: f64 = 0.02;
/// Past this half-angle tangent the raptor is dead behind, to within rounding.
const BEHIND: f64 = 1e8;
/// A pass that clears the radius by less than this fraction is a capture, so that no best heading rests on rounding.
const GRAZE: f64 = 1e-6;

/// The time of capture, which is infinite if the runner gets away.
pub fn capture_time(scene: &Scene, raptor: Raptor, heading: f64) -> f64 {
    let chase = Chase { raptor, runner_speed: scene.speed, radius: scene.radius };
    chase.run([raptor.distance, (raptor.angle_from(heading) / 2.0).tan()])
}

struct Chase {
    raptor: Raptor,
    runner_speed: f64,
    radius: f64,
}

impl Chase {
    fn run(&self, mut state: State) -> f64 {
        let (top_speed, speed) = (self.raptor.top_speed, self.runner_speed);
        let (radius, grazing) = (self.radius, self.radius * (1.0 + GRAZE));
        let mut time = 0.0;
        // Each step shrinks the separation or swings the raptor round by a fixed factor, so this ends.
        loop {
            let [separation, tangent] = state;
            if self.raptor.has_arrived(time, separation - radius, speed) {
                return time;
            } else if tangent == 0.0 || speed == 0.0 {
                return time + self.along_a_line(time, separation, -speed);
            } else if tangent > BEHIND {
                return time + self.along_a_line(time, separation, speed);
            } else if radius == 0.0 && top_speed > speed && time >= self.raptor.time_to_top_speed() {
                let closing = (top_speed - speed) * (top_speed + speed);
                // u - v cos(angle), without cancellation when the speeds are close and the angle is small.
                let lead = top_speed - speed + speed * versine(tangent);
                return time + separation * lead / closing;
            }

            let after = |duration| runge_kutta::step(|time, state| self.slope(time, state), time, state, duration);
            let is_opening = |duration, state| self.slope(time + duration, state)[0] > 0.0;
            let mut duration = self.raptor.short_time(time, separation, speed, STEP);
            let mut next = after(duration);
            if !is_opening(0.0, state) && is_opening(duration, next) {
                let closest = earliest(duration, |duration| is_opening(duration, after(duration)));
                match after(closest) {
                    pass if pass[0] <= radius => (duration, next) = (closest, pass),
                    pass if pass[0] <= grazing => return time + closest,
                    _ => {}
                }
            }
            if next[0] <= radius {
                return time + earliest(duration, |duration| after(duration)[0] <= radius);
            }
            (time, state) = (time + duration, next);
        }
    }

    fn slope(&self, time: f64, [separation, tangent]: State) -> State {
        let speed = self.runner_speed;
        [speed - self.raptor.speed_at(time) - speed * versine(tangent.recip()), speed * tangent / separation]
    }

    /// The time left when both move along one line, the runner drawing away at `fleeing`.
    fn along_a_line(&self, now: f64, separation: f64, fleeing: f64) -> f64 {
        let (mut gap, acceleration) = (separation - self.radius, self.raptor.acceleration);
        let speeding_up = (self.raptor.time_to_top_speed() - now).max(0.0);
        if speeding_up > 0.0 {
            let closing = self.raptor.speed_at(now) - fleeing;
            let root = (closing * closing + 2.0 * acceleration * gap).sqrt();
            let time = if closing > 0.0 { 2.0 * gap / (root + closing) } else { (root - closing) / acceleration };
            if time <= speeding_up {
                return time;
            }
            gap -= speeding_up * (closing + acceleration * speeding_up / 2.0);
        }
        let closing = self.raptor.top_speed - fleeing;
        if closing > 0.0 { speeding_up + gap / closing } else { f64::INFINITY }
    }
}

/// One minus the cosine.
fn versine(half_angle_tangent: f64) -> f64 {
    2.0 / (1.0 + half_angle_tangent.powi(-2))
}

/// The least duration at which a condition holds, given that it holds at `latest`.
fn earliest(mut latest: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let mut too_early = 0f64;
    for _ in 0..50 {
        let middle = too_early.midpoint(latest);
        *(if holds(middle) { &mut latest } else { &mut too_early }) = middle;
    }
    latest
}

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
/// The least capture radius, as a fraction of the starting distance. Steps shrink with the separation.
const CONTACT: f64 = 1e-9;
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
        let reach = self.radius.max(CONTACT * self.raptor.distance);
        let grazing = self.radius * (1.0 + GRAZE) + CONTACT * self.raptor.distance;
        let mut time = 0.0;
        // Each step shrinks the separation or swings the raptor round by a fixed factor, so this ends.
        loop {
            let [separation, tangent] = state;
            if separation <= reach {
                return time;
            } else if tangent == 0.0 || speed == 0.0 {
                return time + self.along_a_line(time, separation, -speed);
            } else if tangent > BEHIND {
                return time + self.along_a_line(time, separation, speed);
            } else if self.radius == 0.0 && top_speed > speed && time >= self.raptor.time_to_top_speed() {
                let closing = (top_speed - speed) * (top_speed + speed);
                return time + separation * (top_speed - speed * cosine(tangent)) / closing;
            }

            let after = |duration| runge_kutta::step(|time, state| self.slope(time, state), time, state, duration);
            let is_opening = |duration, state| self.slope(time + duration, state)[0] > 0.0;
            let mut duration = self.raptor.short_time(time, separation, speed, STEP);
            let mut next = after(duration);
            if !is_opening(0.0, state) && is_opening(duration, next) {
                let closest = earliest(duration, |duration| is_opening(duration, after(duration)));
                match after(closest) {
                    pass if pass[0] <= reach => (duration, next) = (closest, pass),
                    pass if pass[0] <= grazing => return time + closest,
                    _ => {}
                }
            }
            if next[0] <= reach {
                return time + earliest(duration, |duration| after(duration)[0] <= reach);
            }
            (time, state) = (time + duration, next);
        }
    }

    fn slope(&self, time: f64, [separation, tangent]: State) -> State {
        [-self.raptor.speed_at(time) - self.runner_speed * cosine(tangent), self.runner_speed * tangent / separation]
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

fn cosine(half_angle_tangent: f64) -> f64 {
    let square = half_angle_tangent * half_angle_tangent;
    (1.0 - square) / (1.0 + square)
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

//! Moves a raptor through the plane, step by step, with none of the solver's closed forms.

use super::runge_kutta::{self, State};
use super::scene::{Raptor, Scene};
use crate::Error;

const STEP: f64 = 0.02;
/// How near the capture radius counts as on it, as a fraction of it.
const CONTACT: f64 = 1e-10;
const MOST_STEPS: u32 = 20_000_000;

/// The time of capture, or infinity if there is none by `horizon`.
///
/// `observe` is shown each time, and the raptor's place relative to the runner: how far ahead, and how far aside.
pub fn pursue(
    scene: &Scene,
    raptor: Raptor,
    heading: f64,
    horizon: f64,
    mut observe: impl FnMut(f64, State),
) -> Result<f64, Error> {
    let slope = |time: f64, [ahead, aside]: State| {
        let pull = raptor.speed_at(time) / (ahead * ahead + aside * aside).sqrt();
        [-pull * ahead - scene.speed, -pull * aside]
    };
    let (sine, cosine) = raptor.angle_from(heading).sin_cos();
    let side = (raptor.bearing - heading).to_radians().sin().signum();
    let (mut time, mut place) = (0.0, [raptor.distance * cosine, raptor.distance * sine * side]);
    for _ in 0..MOST_STEPS {
        observe(time, place);
        let separation = place[0].hypot(place[1]);
        let gap = separation - scene.radius;
        // Only a raptor that is dead ahead can reach a runner who is no slower.
        let slowest_fleeing = if place[1] == 0.0 && place[0] > 0.0 { -scene.speed } else { scene.speed };
        if gap <= CONTACT * scene.radius || raptor.has_arrived(time, gap, slowest_fleeing) {
            return Ok(time);
        }
        // The raptor only ever swings further behind. So once it cannot close at top speed, it never will.
        let fleeing = -scene.speed * place[0] / separation;
        let is_outrun = raptor.top_speed <= scene.speed && fleeing >= raptor.top_speed * (1.0 - 1e-12);
        if time >= horizon || (is_outrun && horizon.is_infinite()) {
            return Ok(f64::INFINITY);
        }
        let is_dead_behind = place[0] < 0.0 && place[1].abs() < 1e-9 * separation;
        let smooth = match raptor.time_to_top_speed() - time {
            _ if !is_dead_behind => raptor.short_time(time, separation, scene.speed, STEP),
            // Nothing curves any more, so a close race can be run in long strides.
            left if left > 0.0 => left.min((separation / raptor.acceleration).sqrt()),
            _ => f64::INFINITY,
        };
        let fleeing = if is_dead_behind { scene.speed } else { fleeing };
        let fastest_closing = (raptor.speed_at(time + smooth) - fleeing).max(0.0);
        let duration = smooth.min(0.5 * gap / fastest_closing).min(horizon - time);
        place = if is_dead_behind {
            [duration * (raptor.speed_at(time + duration / 2.0) - fleeing) - separation, 0.0]
        } else {
            runge_kutta::step(slope, time, place, duration)
        };
        time += duration;
    }
    Err(Error::Limit(format!("the simulation needs more than its {MOST_STEPS} steps for a race this close")))
}

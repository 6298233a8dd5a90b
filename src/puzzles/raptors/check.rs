//! Simulates the claimed run, and if that is claimed to be the best, a fan of others too.

use super::{Answer, Run, Scene, simulation};
use crate::puzzles::{Check, Error, Progress};

/// Relative to the time survived.
const TOLERANCE: f64 = 1e-6;
const FAN_DEGREES: usize = 5;

pub fn check(scene: &Scene, claimed: &Answer, progress: Progress) -> Result<Check, Error> {
    let Run { heading, time } = claimed.run;
    // When a raptor barely arrives, the time hangs on the last digits of the radius. So the claim need only lie
    // between the times for a slightly larger radius and a slightly smaller one.
    let slack = 2e-6 * scene.radius + 1e-8 * scene.raptors()[0].distance;
    let [harsh, kind] = [slack, -slack].map(|slack| Scene { radius: (scene.radius + slack).max(0.0), ..*scene });
    let exceeds = |longer: f64, shorter: f64| longer > shorter * (1.0 + TOLERANCE);
    let mut found = simulate(scene, heading)?;
    let mut agrees = !exceeds(simulate(&harsh, heading)?.time, time) && !exceeds(time, simulate(&kind, heading)?.time);

    let mut detail = "Simulated on this heading".to_owned();
    if claimed.is_best {
        let beside = [-0.01, 0.01].map(|turn| (heading + turn).clamp(0.0, 180.0));
        for other in (0..=180).step_by(FAN_DEGREES).map(f64::from).chain(beside) {
            progress(other as u64, 180);
            let other = simulate(&harsh, other)?;
            if exceeds(other.time, time.max(found.time)) {
                (found, agrees) = (other, false);
            }
        }
        detail += &format!(", beside it, and every {FAN_DEGREES} degrees");
    }
    Ok(Check { method: "simulation in the plane", answer: found.to_string(), detail: detail + ".", agrees })
}

fn simulate(scene: &Scene, heading: f64) -> Result<Run, Error> {
    // The fastest go first, so that their times cut short the long chases of the others.
    let mut raptors = scene.raptors();
    raptors.sort_by(|a, b| b.top_speed.total_cmp(&a.top_speed));
    let mut time = f64::INFINITY;
    for raptor in raptors {
        time = time.min(simulation::pursue(scene, raptor, heading, time, |_, _| {})?);
    }
    Ok(Run { heading, time })
}

#[cfg(test)]
mod tests {
    use super::super::run;
    use super::*;
    use crate::puzzles::UNWATCHED;

    #[test]
    fn rejects_a_wrong_time_or_a_heading_that_is_not_the_best() {
        let scene = Scene { acceleration: 4.0, ..Scene::PUBLISHED };
        let agrees = |run, is_best| check(&scene, &Answer { run, is_best }, UNWATCHED).unwrap().agrees;
        assert!(agrees(run(&scene, 57.0), false));
        assert!(!agrees(run(&scene, 57.0), true));
        assert!(!agrees(Run { heading: 0.0, time: 1.3326 }, false));
    }
}

//! Simulates the claimed run, and if that is claimed to be the best, a fan of others too.

use super::{Answer, Run, Scene, simulation};
use crate::{Check, Error, Progress};

/// Relative to the time survived.
const TOLERANCE: f64 = 1e-6;
/// Relative to the capture radius.
const SLACK: f64 = 2e-6;
const FAN_DEGREES: usize = 5;

pub fn check(scene: &Scene, claimed: &Answer, progress: Progress) -> Result<Check, Error> {
    let Run { heading, time } = claimed.run;
    // When a raptor barely arrives, the time hangs on the last digits of the radius. So the claim need only lie
    // between the times for a slightly larger radius and a slightly smaller one.
    let [wider, narrower] = [1.0 + SLACK, 1.0 - SLACK].map(|factor| Scene { radius: scene.radius * factor, ..*scene });
    let exceeds = |longer: f64, shorter: f64| longer > shorter * (1.0 + TOLERANCE);
    let mut found = simulate(scene, heading)?;
    let mut agrees =
        !exceeds(simulate(&wider, heading)?.time, time) && !exceeds(time, simulate(&narrower, heading)?.time);

    let mut detail = "Simulated on this heading".to_owned();
    if claimed.is_best {
        let beside = [-0.01, 0.01].map(|turn| (heading + turn).clamp(0.0, 180.0));
        for other in (0..=180).step_by(FAN_DEGREES).map(f64::from).chain(beside) {
            progress(other as u64, 180);
            let other = simulate(&wider, other)?;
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
    use super::super::{run, solve};
    use super::*;
    use crate::UNWATCHED;

    /// Close races, near misses and the ends of every range are where the two methods could part.
    fn awkward_question(random: &mut fastrand::Rng) -> (Scene, Option<f64>) {
        fn power(random: &mut fastrand::Rng, least: f64, most: f64) -> f64 {
            10f64.powf(least + random.f64() * (most - least))
        }
        let (least, most) = if random.u8(..4) == 0 { (-5.0, 8.0) } else { (0.0, 1.5) };
        let [side, speed, acceleration, other] = [(); 4].map(|()| power(random, least, most));
        let [wounded, healthy] = [(); 2].map(|()| {
            let hair = power(random, -15.0, -1.0);
            let close = [speed * (1.0 + hair), speed * (1.0 + hair), speed * (1.0 - hair), speed];
            if random.bool() { close[random.usize(..4)] } else { [0.0, other, 3.0 * speed][random.usize(..3)] }
        });
        let radius = [0.0, 0.0, side * power(random, -20.0, 0.0), side * random.f64()][random.usize(..4)];
        let (acceleration, lone) = (if random.bool() { acceleration } else { 0.0 }, random.bool().then_some(side));
        let speed = if random.u8(..20) == 0 { 0.0 } else { speed };
        let hair = power(random, -14.0, 1.0);
        let heading = [0.0, hair, hair, 120.0 - hair, 120.0, 180.0 - hair, 180.0 * random.f64()][random.usize(..7)];
        (Scene { side, speed, wounded, healthy, acceleration, radius, lone }, (random.u8(..20) > 0).then_some(heading))
    }

    #[test]
    fn agrees_with_the_solver_on_awkward_questions() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..80 {
            let (scene, heading) = awkward_question(&mut random);
            let answer = solve(&scene, heading).unwrap();
            let checked = check(&scene, &answer, UNWATCHED).unwrap();
            assert!(checked.agrees, "{scene:?} at {heading:?}: {:?} against {}", answer.run, checked.answer);
        }
    }

    #[test]
    fn rejects_a_wrong_time_or_a_heading_that_is_not_the_best() {
        let scene = Scene { acceleration: 4.0, ..Scene::PUBLISHED };
        let agrees = |run, is_best| check(&scene, &Answer { run, is_best }, UNWATCHED).unwrap().agrees;
        assert!(agrees(run(&scene, 57.0), false));
        assert!(!agrees(run(&scene, 57.0), true));
        assert!(!agrees(Run { heading: 0.0, time: 1.3326 }, false));
    }
}

//! Velociraptor pursuit (xkcd 135): which heading keeps a runner alive longest among three raptors?

mod chase;
mod check;
mod picture;
mod question;
mod runge_kutta;
mod scene;
mod simulation;

use std::fmt;

pub use check::check;
pub(super) use question::{PARAMETERS, answer};
pub use scene::Scene;

use super::Error;
use super::error::require_within;

/// Times closer than this, relative to their size, are a tie.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Degrees from the direction of the wounded raptor.
    pub heading: f64,
    /// Seconds until capture. Infinite if the runner gets away.
    pub time: f64,
}

pub struct Answer {
    pub run: Run,
    /// Whether the heading was found as the best, rather than given.
    pub is_best: bool,
}

pub fn solve(scene: &Scene, heading: Option<f64>) -> Result<Answer, Error> {
    scene.validate()?;
    Ok(match heading {
        Some(heading) => {
            require_within("heading", heading, 0.0..=180.0)?;
            Answer { run: run(scene, heading), is_best: false }
        }
        None => Answer { run: best_run(scene), is_best: true },
    })
}

fn run(scene: &Scene, heading: f64) -> Run {
    let times = scene.raptors().into_iter().map(|raptor| chase::capture_time(scene, raptor, heading));
    Run { heading, time: times.fold(f64::INFINITY, f64::min) }
}

/// Scans whole degrees, then closes in on each peak. Of equally good headings it takes the least.
fn best_run(scene: &Scene) -> Run {
    let scan: Vec<_> = (0..=180).map(|degrees| run(scene, f64::from(degrees))).collect();
    let escapes: Vec<_> =
        scan.iter().skip_while(|run| run.time.is_finite()).take_while(|run| run.time.is_infinite()).collect();
    match escapes[..] {
        [] => {}
        // Headings past 180 mirror those before it, so that is the middle of a gap that reaches it.
        [.., last] if last.heading == 180.0 => return *last,
        _ => return *escapes[escapes.len() / 2],
    }
    let is_peak = |&index: &usize| {
        let rises_to = index == 0 || scan[index].outlasts(scan[index - 1]);
        rises_to && scan.get(index + 1).is_none_or(|next| !next.outlasts(scan[index]))
    };
    (0..scan.len()).filter(is_peak).map(|index| refine(scene, scan[index])).fold(scan[0], Run::or_longer)
}

/// Searches ever finer grids. A peak is a kink where two raptors arrive together, or a jump where one just misses,
/// so methods that assume smoothness do not apply.
fn refine(scene: &Scene, mut best: Run) -> Run {
    let mut spacing = 1.0;
    while spacing > 1e-8 {
        spacing /= 4.0;
        let centre = best.heading;
        let headings = (-3..=3).map(|step| centre + f64::from(step) * spacing);
        let headings = headings.filter(|&heading| heading != centre && (0.0..=180.0).contains(&heading));
        best = headings.map(|heading| run(scene, heading)).fold(best, Run::or_longer);
    }
    best
}

impl Run {
    fn outlasts(self, other: Self) -> bool {
        self.time > other.time * (1.0 + TIE)
    }

    fn or_longer(self, other: Self) -> Self {
        if other.outlasts(self) { other } else { self }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.time.is_finite() {
            write!(f, "{:.6} s at {:.3} deg", self.time, self.heading)
        } else {
            write!(f, "escape at {:.3} deg", self.heading)
        }
    }
}

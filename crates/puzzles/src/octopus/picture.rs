//! Flashes per step.

use plotters::prelude::*;

use super::{Answer, Cycle, FirstSync, Grid};
use crate::drawing::{self, Axis, DEEP_BLUE, Key, Picture, VERMILION};
use crate::{Error, Figure};

const MOST_STEPS: usize = 2000;

pub fn flashes(grid: &Grid, answer: &Answer, width: u32) -> Result<Figure, Error> {
    let history = &answer.history;
    let (wanted, course) = match history.cycle {
        Some(Cycle { tail, period }) => {
            (tail + 3 * period, format!("After step {tail} the grid repeats every {period} steps."))
        }
        None => (history.flashes.len(), format!("No state repeats in {} steps.", history.flashes.len())),
    };
    let wanted = wanted.max(answer.steps.min(MOST_STEPS as u64) as usize).max(10);
    let cut = if wanted > MOST_STEPS { format!(" The first {MOST_STEPS} are shown.") } else { String::new() };
    let shown = wanted.min(MOST_STEPS);
    let cells = grid.energies.len() as f64;
    let first_sync = match answer.first_sync {
        FirstSync::Step(step) if step <= shown => Some(step),
        _ => None,
    };

    let picture = Picture {
        title: format!("Flashes per step in a grid of {} by {} octopuses", grid.width, grid.height()),
        caption: format!(
            "Each bar is one step, and its height is the number of octopuses that flash in it. It is orange if all of \
             them do. {course}{cut}"
        ),
        legend: Vec::from_iter(first_sync.map(|step| Key::Ring(VERMILION, format!("all flash first in step {step}")))),
        size: (width, 320),
    };
    picture.draw(|area| {
        let steps = Axis { label: "step", range: 0.0..shown as f64 + 1.0 };
        let mut chart = drawing::chart(area, steps, Axis { label: "flashes", range: 0.0..1.08 * cells })?;
        let bars = (1..=shown).filter_map(|step| {
            let flashes = f64::from(history.in_step(step).filter(|&flashes| flashes > 0)?);
            let colour = if flashes == cells { VERMILION } else { DEEP_BLUE };
            Some(Rectangle::new([(step as f64 - 0.4, 0.0), (step as f64 + 0.4, flashes)], colour.filled()))
        });
        chart.draw_series(bars)?;
        first_sync.map_or(Ok(()), |step| drawing::mark(&mut chart, VERMILION, (step as f64, cells)))
    })
}

use std::path::PathBuf;

use serde_json::json;

use super::report::{Report, save_picture};
use crate::cli::puzzles::{failure::Failure, progress::watch};
use retina::puzzles::raptors::{self, Run, Scene};

#[derive(clap::Args)]
pub struct Flags {
    /// The side of the triangle of raptors
    #[arg(long, value_name = "M", default_value_t = Scene::PUBLISHED.side, allow_hyphen_values = true)]
    side: f64,
    /// Your speed
    #[arg(long, value_name = "M/S", default_value_t = Scene::PUBLISHED.speed, allow_hyphen_values = true)]
    speed: f64,
    /// The wounded raptor's top speed
    #[arg(long, value_name = "M/S", default_value_t = Scene::PUBLISHED.wounded, allow_hyphen_values = true)]
    wounded: f64,
    /// The other raptors' top speed
    #[arg(long, value_name = "M/S", default_value_t = Scene::PUBLISHED.healthy, allow_hyphen_values = true)]
    healthy: f64,
    /// The raptors' acceleration from rest. With "none" or 0 they start at top speed
    #[arg(long, value_name = "M/S^2", default_value = "none", value_parser = acceleration, allow_hyphen_values = true)]
    acceleration: f64,
    /// How near a raptor must come to catch you
    #[arg(long, value_name = "M", default_value_t = Scene::PUBLISHED.radius, allow_hyphen_values = true)]
    radius: f64,
    /// Run this way, 0 to 180 degrees from the wounded raptor [default: the best way]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    heading: Option<f64>,
    /// Face one healthy raptor at this distance, instead of the triangle
    #[arg(long, value_name = "M", conflicts_with_all = ["side", "wounded"], allow_hyphen_values = true)]
    lone: Option<f64>,
    /// Draw the pursuit curves, and survival against heading
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn acceleration(text: &str) -> Result<f64, &'static str> {
    if text == "none" { Ok(0.0) } else { text.parse().map_err(|_| "expected a number, or none") }
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let &Flags { side, speed, wounded, healthy, acceleration, radius, lone, .. } = flags;
    let scene = Scene { side, speed, wounded, healthy, acceleration, radius, lone };
    let answer = raptors::solve(&scene, flags.heading)?;
    let check = check.then(|| watch("checking", |progress| raptors::check(&scene, &answer, progress))).transpose()?;
    save_picture(flags.svg.as_deref(), || raptors::picture(&scene, &answer))?;

    let Run { heading, time } = answer.run;
    let time = time.is_finite().then_some(time);
    let label = if answer.is_best { "Best heading" } else { "Heading" };
    let first = if lone.is_some() { "the raptor" } else { "the wounded raptor" };
    let fate = time.map(|time| format!("You are caught after {time:.6} s and {:.5} m.", speed * time));
    Ok(Report::new(check)
        .line(format!("{label}: {heading:.3} degrees from {first}"))
        .line(fate.unwrap_or("You are never caught.".into()))
        .field("heading_deg", json!(heading))
        .field("time_s", json!(time))
        .field("distance_m", json!(time.map(|time| speed * time))))
}

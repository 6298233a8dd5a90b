use std::path::PathBuf;

use serde_json::json;

use super::report::{Report, save_picture};
use crate::cli::puzzles::{failure::Failure, progress::watch, values::whole};
use retina::puzzles::submarine::{self, Bounds, Hunt, Strategy, plane};

#[derive(clap::Args)]
pub struct Flags {
    /// Where the submarine is at time 0
    #[arg(long, value_name = "X", default_value_t = Hunt::DEFAULT.x0, allow_hyphen_values = true)]
    x0: f64,
    /// How far it moves in a turn
    #[arg(long, value_name = "V", default_value_t = Hunt::DEFAULT.velocity, allow_hyphen_values = true)]
    velocity: f64,
    /// A bomb hits anything nearer than this
    #[arg(long, value_name = "E", default_value_t = Hunt::DEFAULT.epsilon, allow_hyphen_values = true)]
    epsilon: f64,
    /// The practical strategy, or the published one, repaired
    #[arg(long, value_name = "sweep|prime-lanes", default_value = "sweep")]
    strategy: Strategy,
    /// Drop at most N bombs [default: 10^8; 3*10^7 for prime lanes; 1000 in the plane]
    #[arg(long, value_name = "N", value_parser = whole::<u64>, allow_hyphen_values = true)]
    limit: Option<u64>,
    /// Tell the sweep a bound on |x0|
    #[arg(long, value_name = "X", requires = "max_velocity", allow_hyphen_values = true)]
    max_x0: Option<f64>,
    /// Tell the sweep a bound on |velocity|
    #[arg(long, value_name = "V", requires = "max_x0", allow_hyphen_values = true)]
    max_velocity: Option<f64>,
    /// Show why no strategy works in two dimensions
    #[arg(long, conflicts_with_all = ["x0", "velocity", "strategy", "max_x0", "max_velocity"])]
    plane: bool,
    /// Draw the submarines that the bombs have covered
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn solve(flags: &Flags, check: bool) -> Result<Report, Failure> {
    if flags.plane { in_the_plane(flags, check) } else { on_the_line(flags, check) }
}

fn on_the_line(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let &Flags { x0, velocity, epsilon, limit, .. } = flags;
    let bounds = flags.max_x0.zip(flags.max_velocity).map(|(x0, velocity)| Bounds { x0, velocity });
    let strategy = match (flags.strategy, bounds) {
        (Strategy::PrimeLanes, Some(_)) => return Err(Failure::Usage("--max-x0: only the sweep uses bounds".into())),
        (Strategy::PrimeLanes, None) => Strategy::PrimeLanes,
        (Strategy::Sweep(_), bounds) => Strategy::Sweep(bounds),
    };
    let hunt = Hunt { x0, velocity, epsilon, strategy, limit };
    let answer = watch("bombing", |progress| submarine::solve(&hunt, progress))?;
    let check = check.then(|| watch("checking", |progress| submarine::check(&hunt, &answer, progress)));
    save_picture(flags.svg.as_deref(), || submarine::picture(&hunt, &answer))?;

    let fate = match answer.hit {
        Some(time) => format!("is hit at t = {time}"),
        None => format!("is not hit within the limit of {} bombs", hunt.limit()),
    };
    let report = Report::new(check)
        .line(format!("With the {strategy} strategy, the submarine from {x0:?} at velocity {velocity:?} {fate}."))
        .field("hit", json!(answer.hit));
    if bounds.is_none() {
        return Ok(report);
    }
    let end = answer.cleared.map_or("is not finished by then".into(), |time| format!("ends at t = {time}"));
    Ok(report
        .line(format!("The sweep of all submarines within the bounds {end}."))
        .field("cleared", json!(answer.cleared)))
}

fn in_the_plane(flags: &Flags, check: bool) -> Result<Report, Failure> {
    let bombs = flags.limit.unwrap_or(plane::DEFAULT_BOMBS);
    let escape = watch("bombing", |progress| plane::solve(flags.epsilon, bombs, progress))?;
    let check = check.then(|| watch("checking", |progress| plane::check(&escape, progress)));
    save_picture(flags.svg.as_deref(), || escape.picture())?;
    let (east, north) = escape.velocity;
    // Seven significant digits, at any scale.
    let short = |number: f64| format!("{:?}", format!("{number:.6e}").parse().unwrap_or(number));
    Ok(Report::new(check)
        .line("No strategy works in the plane. The bomb at time t covers a disc of velocities of radius epsilon/t,")
        .line(format!(
            "so all bombs together cover an area of at most pi^3 epsilon^2 / 6 = {}.",
            short(escape.area_bound)
        ))
        .line(format!(
            "The velocity ({}, {}) escapes the first {bombs} bombs of a spiral search.",
            short(east),
            short(north)
        ))
        .field("area_bound", json!(escape.area_bound))
        .field("escaping_velocity", json!([east, north])))
}

//! The parameters, and the answer in words.

use serde_json::json;

use super::{Answer, Run, Scene, check, picture, solve};
use crate::drawing::number;
use crate::value::{Value, signed};
use crate::{Check, Error, Figure, Parameter, Progress, Report, Solved, Values};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new::<f64>("side", "M", "How far apart the raptors start")
        .label("Side of the triangle (m)")
        .default("20"),
    Parameter::new::<f64>("speed", "M/S", "How fast you run, from the first instant")
        .label("Your speed (m/s)")
        .default("6"),
    Parameter::new::<f64>("wounded", "M/S", "The wounded raptor's top speed")
        .label("Wounded raptor (m/s)")
        .default("10"),
    Parameter::new::<f64>("healthy", "M/S", "The other raptors' top speed")
        .label("Healthy raptors (m/s)")
        .default("25"),
    Parameter::new::<Acceleration>(
        "acceleration",
        "M/S^2",
        "The raptors' acceleration from rest. With \"none\" or 0 they start at top speed",
    )
    .label("Acceleration (m/s²)")
    .default("none"),
    Parameter::new::<f64>("radius", "M", "How near a raptor must come to catch you")
        .label("Reach of a raptor (m)")
        .default("0"),
    Parameter::new::<f64>(
        "heading",
        "DEGREES",
        "Run this way, 0 to 180 degrees from the wounded raptor [default: the best way]",
    )
    .label("Your heading (degrees)"),
    Parameter::new::<f64>("lone", "M", "Face one healthy raptor at this distance, instead of the triangle")
        .label("One raptor only (m)")
        .excludes(&["side", "wounded"]),
];

struct Acceleration(f64);

impl Value for Acceleration {
    fn parse(text: &str) -> Result<Self, String> {
        if text == "none" { Some(0.0) } else { signed(text) }.map(Self).ok_or("expected a number, or none".into())
    }
}

struct Chased {
    scene: Scene,
    answer: Answer,
}

pub fn answer(values: &Values) -> Result<Box<dyn Solved>, Error> {
    let scene = Scene {
        side: values.get("side")?,
        speed: values.get("speed")?,
        wounded: values.get("wounded")?,
        healthy: values.get("healthy")?,
        acceleration: values.get::<Acceleration>("acceleration")?.0,
        radius: values.get("radius")?,
        lone: values.optional("lone")?,
    };
    Ok(Box::new(Chased { answer: solve(&scene, values.optional("heading")?)?, scene }))
}

impl Solved for Chased {
    fn report(&self, _: &str) -> Report {
        let (Run { heading, time }, speed) = (self.answer.run, self.scene.speed);
        let time = time.is_finite().then_some(time);
        let label = if self.answer.is_best { "Best heading" } else { "Heading" };
        let fate = time.map(|time| format!("You are caught after {time:.6} s and {:.5} m.", speed * time));
        Report::default()
            .line(format!("{label}: {heading:.3} degrees from {}", self.scene.first_raptor()))
            .line(fate.unwrap_or("You are never caught.".into()))
            .field("heading_deg", json!(heading))
            .field("time_s", json!(time))
            .field("distance_m", json!(time.map(|time| speed * time)))
    }

    fn in_words(&self) -> Vec<String> {
        let (Run { heading, time }, raptor) = (self.answer.run, self.scene.first_raptor());
        let way = match number(heading).as_str() {
            "0" => format!("straight at {raptor}"),
            "180" => format!("straight away from {raptor}"),
            degrees => format!("{degrees} degrees to either side of {raptor}"),
        };
        let fate = if time.is_finite() {
            format!("are caught after {} s and {} m", number(time), number(self.scene.speed * time))
        } else {
            "are never caught".into()
        };
        if self.answer.is_best {
            vec![format!("Run {way}."), format!("That way you {fate}. No heading lasts longer.")]
        } else {
            vec![format!("If you run {way}, you {fate}.")]
        }
    }

    fn question(&self) -> String {
        if self.scene.acceleration > 0.0 { "accelerating" } else { "at top speed" }.into()
    }

    fn summary(&self) -> String {
        self.answer.run.to_string()
    }

    fn check(&self, progress: Progress) -> Result<Check, Error> {
        check(&self.scene, &self.answer, progress)
    }

    fn figures_at(&self, width: u32) -> Result<Vec<Figure>, Error> {
        let Self { scene, answer } = self;
        let mut figures = vec![picture::pursuit(scene, answer, width)?, picture::survival(scene, answer.run, width)?];
        if scene.lone.is_none() {
            figures.push(picture::each_raptor(scene, answer.run, width)?);
        }
        Ok(figures)
    }
}

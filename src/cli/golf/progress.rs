//! On a terminal: a bar for the time, and each gain as it comes.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use retina::golf::{Golfer, Step, Task};
use retina::share::ByteCount;

use crate::cli::message::counted;

const TICK: Duration = Duration::from_millis(50);

pub fn show(golfer: &Golfer, task: &Task, started: Instant, is_over: &dyn Fn() -> bool) {
    if !io::stderr().is_terminal() {
        return;
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} Ctrl+C stops").expect("the template is valid");
    let bar = ProgressBar::new(task.time.as_millis() as u64).with_style(style);
    let size = |code: &str| counted(ByteCount::of(code).bytes, "byte");
    let mut shown: Vec<Step> = Vec::new();
    while !is_over() {
        let steps = golfer.steps();
        let standing = shown.iter().zip(&steps).take_while(|(old, new)| old == new).count();
        if standing < shown.len() {
            let kept = steps[..standing].last().map_or(&task.code, |step| &step.program);
            bar.println(format!("{:>11}  A new input shows that the later steps were wrong.", size(kept)));
        }
        steps[standing..].iter().for_each(|step| bar.println(format!("{:>11}  {}", size(&step.program), step.reason)));
        bar.set_message(size(steps.last().map_or(&task.code, |step| &step.program)));
        bar.set_position(started.elapsed().as_millis() as u64);
        shown = steps;
        thread::sleep(TICK);
    }
    bar.finish_and_clear();
}

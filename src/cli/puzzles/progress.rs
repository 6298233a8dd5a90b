//! A progress bar that appears only on a terminal, and only once work has proved slow.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use retina::puzzles::{Progress, UNWATCHED};

const PATIENCE: Duration = Duration::from_millis(300);

pub fn watch<T>(activity: &'static str, work: impl FnOnce(Progress) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(UNWATCHED);
    }
    let (started, bar) = (Instant::now(), OnceCell::new());
    let result = work(&|done, most| {
        if started.elapsed() >= PATIENCE {
            bar.get_or_init(|| new_bar(activity, most)).update(|state| {
                state.set_len(most);
                state.set_pos(done);
            });
        }
    });
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    result
}

fn new_bar(activity: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(activity)
}

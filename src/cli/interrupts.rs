//! Puts off the signals that end a process, for as long as they would leave something behind. Only Unix has them.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

#[derive(Default)]
struct State {
    deferrals: Mutex<usize>,
    acts_at_once: Arc<AtomicBool>,
    /// The signal's number, or 0.
    pending: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let state = State::default();
    #[cfg(unix)]
    for signal in [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(heeds_hangup().then_some(SIGHUP)) {
        // In this order, a signal that comes as the last deferral ends is seen by the one or the other.
        _ = signal_hook::flag::register_usize(signal, state.pending.clone(), signal as usize);
        _ = signal_hook::flag::register_conditional_default(signal, state.acts_at_once.clone());
    }
    state
});

/// A handler would undo `nohup`. Only Linux tells without `unsafe` that it would not.
#[cfg(unix)]
fn heeds_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|ignored| ignored >> (SIGHUP - 1) & 1 == 0)
}

/// A signal that comes meanwhile ends the process when the last of these is dropped.
pub struct Deferral(());

/// Once a signal is pending, this does not return. So other threads cannot keep the process alive by taking turns.
pub fn defer() -> Deferral {
    loop {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        if *deferrals == 0 || !is_pending() {
            *deferrals += 1;
            STATE.acts_at_once.store(false, SeqCst);
            return Deferral(());
        }
        drop(deferrals);
        std::thread::park();
    }
}

pub fn is_pending() -> bool {
    STATE.pending.load(SeqCst) != 0
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals -= 1;
        STATE.acts_at_once.store(*deferrals == 0, SeqCst);
        #[cfg(unix)]
        if *deferrals == 0 && is_pending() {
            _ = signal_hook::low_level::emulate_default_handler(STATE.pending.load(SeqCst) as i32);
        }
    }
}

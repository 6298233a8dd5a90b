//! A child process together with those that it starts, so that none of them outlives its run.

use std::io;
use std::process::{Child, Command};

/// Dropping it ends them all. Where there are no process groups, it ends the leader alone.
pub struct Group {
    pub leader: Child,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        {
            std::os::unix::process::CommandExt::process_group(command, 0);
            interrupts::defer();
        }
        let spawned = command.spawn().map(|leader| Self { leader });
        #[cfg(unix)]
        if spawned.is_err() {
            interrupts::resume();
        }
        spawned
    }

    /// The terminal sends no signal to a group of its own. If one has come, this ends the group and then us.
    pub fn pass_on_interrupt(&mut self) {
        #[cfg(unix)]
        if interrupts::is_pending() {
            self.end();
        }
    }

    fn end(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        }
        _ = self.leader.kill();
        _ = self.leader.wait();
        #[cfg(unix)]
        interrupts::resume();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(unix)]
mod interrupts {
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    #[derive(Default)]
    struct State {
        act_at_once: Arc<AtomicBool>,
        /// The signal's number, or 0.
        pending: Arc<AtomicUsize>,
    }

    static STATE: LazyLock<State> = LazyLock::new(|| {
        let state = State::default();
        for signal in [SIGINT, SIGQUIT, SIGTERM].into_iter().chain((!ignores_hangup()).then_some(SIGHUP)) {
            _ = flag::register_conditional_default(signal, state.act_at_once.clone());
            _ = flag::register_usize(signal, state.pending.clone(), signal as usize);
        }
        state
    });

    /// A handler would undo `nohup`. Only Linux tells this without `unsafe`.
    fn ignores_hangup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
    }

    pub fn defer() {
        STATE.act_at_once.store(false, SeqCst);
    }

    pub fn is_pending() -> bool {
        STATE.pending.load(SeqCst) != 0
    }

    /// Ends the process if a signal came while they were deferred.
    pub fn resume() {
        STATE.act_at_once.store(true, SeqCst);
        if is_pending() {
            _ = low_level::emulate_default_handler(STATE.pending.load(SeqCst) as i32);
        }
    }
}

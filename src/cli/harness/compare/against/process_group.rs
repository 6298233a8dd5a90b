//! A child process together with those that it starts, so that none of them outlives its run.

use std::io;
use std::process::{Child, Command};

use crate::cli::interrupts::{self, Deferral};

/// Dropping it ends them all. Where there are no process groups, it ends the leader alone.
pub struct Group {
    pub leader: Child,
    deferral: Option<Deferral>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let deferral = Some(interrupts::defer());
        command.spawn().map(|leader| Self { leader, deferral })
    }

    /// The terminal sends no signal to a group of its own. If one has come, this ends the group and then us.
    pub fn pass_on_interrupt(&mut self) {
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
        self.deferral = None;
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

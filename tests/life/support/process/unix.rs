//! Signals for a child.

use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};

use super::Process;

impl Process {
    /// Starts a command that hears signals, even if the tests run under `nohup` or `&`.
    #[expect(unsafe_code, reason = "only the child can stop ignoring what its parent ignores")]
    pub fn start(mut command: Command) -> Self {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGTSTP] {
            // SAFETY: `signal` is async-signal-safe, so it may run between fork and exec.
            unsafe {
                command.pre_exec(move || {
                    libc::signal(signal, libc::SIG_DFL);
                    Ok(())
                });
            }
        }
        Self(command.spawn().unwrap())
    }

    /// Waits for a line of standard output.
    pub fn read_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub fn interrupt(&self) {
        self.signal(Signal::INT);
    }
}

pub fn is_interrupted(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGINT)
}

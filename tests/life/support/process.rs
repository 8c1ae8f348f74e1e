//! A program that is still running, and waiting for what it does.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::Outcome;

/// Waits for a condition. The deadline only turns a hang into a failure.
#[must_use]
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_mins(1);
    while !holds() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}

/// A child that is killed if its test ends first.
pub struct Process(pub Child);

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

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    pub fn status(&mut self) -> ExitStatus {
        assert!(eventually(|| self.has_ended()), "the program did not end");
        self.0.wait().unwrap()
    }

    /// Waits for the end, and only then reads the output.
    pub fn outcome(mut self) -> Outcome {
        fn rest(pipe: Option<impl std::io::Read>) -> String {
            pipe.map(|pipe| std::io::read_to_string(pipe).unwrap()).unwrap_or_default()
        }
        let status = self.status();
        Outcome { status, stdout: rest(self.0.stdout.take()), stderr: rest(self.0.stderr.take()) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

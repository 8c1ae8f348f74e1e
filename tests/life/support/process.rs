//! A program that is still running, and waiting for what it does.

#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod system;

use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::Outcome;
pub use system::is_interrupted;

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

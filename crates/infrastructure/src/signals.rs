//! The signals that end the process, put off until the work is saved and the terminal restored.
//!
//! Until [`Signals::catch`] they keep their default action, so that a process with nothing to
//! lose, such as one that waits for its input, ends at once.

#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(windows, path = "signals/windows.rs")]
mod system;

use std::ffi::c_int;
use std::io::Read;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use life_application::ports::Cancellation;

/// Signals this close together are one request: `timeout` and a closing terminal each send two.
const ECHO: Duration = Duration::from_millis(50);

/// The signal that asked the process to end, if any has. Clones share it.
#[derive(Clone, Default)]
pub struct Signals(Arc<Received>);

struct Received {
    start: Instant,
    installed: Once,
    /// Zero until a signal comes.
    first: AtomicI32,
    /// Milliseconds after `start`, and the largest value until a request comes.
    first_at: AtomicU64,
}

impl Default for Received {
    fn default() -> Self {
        let (start, installed) = (Instant::now(), Once::new());
        Self { start, installed, first: 0.into(), first_at: u64::MAX.into() }
    }
}

impl Signals {
    /// From now on, a first signal only cancels, and a second ends the process at once. One that
    /// the parent ignores, as `nohup` does, stays ignored.
    pub fn catch(&self) {
        self.0.installed.call_once(|| system::install(self));
    }

    /// Catches the signals, and calls `wake` from another thread when one comes.
    pub fn notify(&self, wake: impl FnOnce() + Send + 'static) {
        self.catch();
        let (signals, mut pipe) = (self.clone(), system::signal_pipe());
        thread::spawn(move || {
            while !signals.is_cancelled() {
                if pipe.as_mut().is_none_or(|pipe| pipe.read_exact(&mut [0]).is_err()) {
                    thread::sleep(ECHO);
                }
            }
            wake();
        });
    }

    /// Takes a Ctrl-C that came as a key for the signal that it stands for.
    pub fn interrupt(&self) {
        self.receive_now(system::INTERRUPT);
    }

    /// Does what Ctrl-Z would, and returns when the shell resumes the process.
    pub fn suspend() {
        system::ask_to_suspend();
    }

    /// Ends the process by the signal that was caught, if any, so that a shell loop stops too.
    pub fn end_if_caught(&self) {
        if self.is_cancelled() {
            system::end_by(self.0.first.load(SeqCst));
        }
    }

    fn receive_now(&self, signal: c_int) -> bool {
        self.receive(signal, self.0.start.elapsed())
    }

    /// Notes a signal, and says whether it is a second request.
    fn receive(&self, signal: c_int, at: Duration) -> bool {
        let millis = u64::try_from(at.as_millis()).unwrap_or(u64::MAX);
        let _ = self.0.first.compare_exchange(0, signal, SeqCst, SeqCst);
        if system::WARNINGS.contains(&signal) {
            return false;
        }
        let first_at = self.0.first_at.fetch_min(millis, SeqCst);
        at.saturating_sub(Duration::from_millis(first_at)) > ECHO
    }
}

impl Cancellation for Signals {
    fn is_cancelled(&self) -> bool {
        self.0.first.load(SeqCst) != 0
    }
}

/// Ctrl-Z, put off until the terminal is restored.
pub(crate) struct Suspension(Arc<AtomicBool>);

impl Suspension {
    pub fn catch() -> Self {
        let asked = Arc::default();
        system::catch_suspension(&asked);
        Self(asked)
    }

    pub fn is_asked(&self) -> bool {
        self.0.load(SeqCst)
    }

    /// Stops the process, and returns when the shell resumes it.
    pub fn grant(&self) {
        self.0.store(false, SeqCst);
        system::suspend();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_signal_cancels_its_echo_does_nothing_and_a_later_one_ends() {
        let signals = Signals::default();
        assert!(!signals.is_cancelled());
        let (one, another) = (15, system::INTERRUPT);
        let ends = [(one, 1000), (another, 1001), (another, 1200)]
            .map(|(signal, at)| signals.receive(signal, Duration::from_millis(at)));
        assert_eq!(ends, [false, false, true]);
        assert_eq!(signals.0.first.load(SeqCst), one);
    }

    #[cfg(unix)]
    #[test]
    fn a_schedulers_warnings_cancel_and_never_count_as_requests() {
        use signal_hook::consts::signal;

        let signals = Signals::default();
        let ends = [
            (signal::SIGXCPU, 1),
            (signal::SIGXCPU, 2),
            (signal::SIGTERM, 3),
            (signal::SIGTERM, 4),
        ]
        .map(|(signal, at)| signals.receive(signal, Duration::from_secs(at)));
        assert_eq!(ends, [false, false, false, true]);
        assert_eq!(signals.0.first.load(SeqCst), signal::SIGXCPU);
    }
}

//! The signals that end the process, put off until the work is saved and the terminal restored.
//!
//! Until [`Signals::catch`] they keep their default action, so that a process with nothing to
//! lose, such as one that waits for its input, ends at once.

use std::ffi::c_int;
use std::io::Read;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use life_application::ports::Cancellation;
use signal_hook::consts::signal;
use signal_hook::low_level::{emulate_default_handler, register};

#[cfg(unix)]
const REQUESTS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const REQUESTS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

/// What schedulers send when a job's time is nearly up. These never cut the saving short, since
/// SIGXCPU comes again every second.
#[cfg(unix)]
const WARNINGS: &[c_int] = &[signal::SIGUSR1, signal::SIGUSR2, signal::SIGXCPU];
#[cfg(not(unix))]
const WARNINGS: &[c_int] = &[];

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
    #[expect(unsafe_code, reason = "no safe handler can tell a second signal from an echo")]
    pub fn catch(&self) {
        self.0.installed.call_once(|| {
            for signal in ending_signals() {
                let signals = self.clone();
                let handler = move || {
                    if signals.receive(signal, signals.0.start.elapsed()) {
                        let _ = emulate_default_handler(signal);
                    }
                };
                // SAFETY: the handler reads the clock, uses atomics and raises a signal. All are
                // async-signal-safe, and none panics.
                let _ = unsafe { register(signal, handler) };
            }
            // A write past `ulimit -f` then fails as on a full disk, and is reported.
            #[cfg(unix)]
            let _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default());
        });
    }

    /// Catches the signals, and calls `wake` from another thread when one comes.
    pub fn notify(&self, wake: impl FnOnce() + Send + 'static) {
        self.catch();
        let (signals, mut pipe) = (self.clone(), signal_pipe());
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
        self.receive(signal::SIGINT, self.0.start.elapsed());
    }

    /// Does what Ctrl-Z would, and returns when the shell resumes the process.
    pub fn suspend() {
        #[cfg(unix)]
        let _ = signal_hook::low_level::raise(signal::SIGTSTP);
    }

    /// Ends the process by the signal that was caught, if any, so that a shell loop stops too.
    pub fn end_if_caught(&self) {
        if self.is_cancelled() {
            #[cfg(unix)]
            forgo_core_file();
            let _ = emulate_default_handler(self.0.first.load(SeqCst));
        }
    }

    /// Notes a signal, and says whether it is a second request.
    pub(crate) fn receive(&self, signal: c_int, at: Duration) -> bool {
        let millis = u64::try_from(at.as_millis()).unwrap_or(u64::MAX);
        let _ = self.0.first.compare_exchange(0, signal, SeqCst, SeqCst);
        if WARNINGS.contains(&signal) {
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

fn ending_signals() -> impl Iterator<Item = c_int> {
    REQUESTS.iter().chain(WARNINGS).copied().filter(|&signal| !is_ignored(signal))
}

/// SIGXCPU would leave one, although nothing went wrong.
#[cfg(unix)]
fn forgo_core_file() {
    use rustix::process::{Resource, Rlimit, setrlimit};
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
}

/// Gets a byte for each ending signal, so that a thread can wait for one without polling.
#[cfg(unix)]
fn signal_pipe() -> Option<impl Read + Send> {
    let (reader, writer) = std::os::unix::net::UnixStream::pair().ok()?;
    for signal in ending_signals() {
        signal_hook::low_level::pipe::register(signal, writer.try_clone().ok()?).ok()?;
    }
    Some(reader)
}

#[cfg(not(unix))]
fn signal_pipe() -> Option<std::io::Empty> {
    None
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no dependency tells a signal's disposition")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Ctrl-Z, put off until the terminal is restored.
pub(crate) struct Suspension(Arc<AtomicBool>);

impl Suspension {
    pub fn catch() -> Self {
        let asked = Arc::default();
        #[cfg(unix)]
        if !is_ignored(signal::SIGTSTP) {
            let _ = signal_hook::flag::register(signal::SIGTSTP, Arc::clone(&asked));
        }
        Self(asked)
    }

    pub fn is_asked(&self) -> bool {
        self.0.load(SeqCst)
    }

    /// Stops the process, and returns when the shell resumes it.
    pub fn grant(&self) {
        self.0.store(false, SeqCst);
        #[cfg(unix)]
        let _ = emulate_default_handler(signal::SIGTSTP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_signal_cancels_its_echo_does_nothing_and_a_later_one_ends() {
        let signals = Signals::default();
        assert!(!signals.is_cancelled());
        let ends = [(signal::SIGTERM, 1000), (signal::SIGINT, 1001), (signal::SIGINT, 1200)]
            .map(|(signal, at)| signals.receive(signal, Duration::from_millis(at)));
        assert_eq!(ends, [false, false, true]);
        assert_eq!(signals.0.first.load(SeqCst), signal::SIGTERM);
    }

    #[cfg(unix)]
    #[test]
    fn a_schedulers_warnings_cancel_and_never_count_as_requests() {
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

//! Signals as Unix has them.

use std::ffi::c_int;
use std::io::Read;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustix::process::{Resource, Rlimit, setrlimit};
use signal_hook::consts::signal;
use signal_hook::flag;
use signal_hook::low_level::{emulate_default_handler, pipe, raise, register};

use super::Signals;

pub const INTERRUPT: c_int = signal::SIGINT;
const REQUESTS: &[c_int] = &[INTERRUPT, signal::SIGTERM, signal::SIGHUP];

/// What schedulers send when a job's time is nearly up. These never cut the saving short, since
/// SIGXCPU comes again every second.
pub const WARNINGS: &[c_int] = &[signal::SIGUSR1, signal::SIGUSR2, signal::SIGXCPU];

#[expect(unsafe_code, reason = "no safe handler can tell a second signal from an echo")]
pub fn install(signals: &Signals) {
    for signal in ending_signals() {
        let signals = signals.clone();
        let handler = move || {
            if signals.receive_now(signal) {
                let _ = emulate_default_handler(signal);
            }
        };
        // SAFETY: the handler reads the clock, uses atomics and raises a signal. All are
        // async-signal-safe, and none panics.
        let _ = unsafe { register(signal, handler) };
    }
    // A write past `ulimit -f` then fails as on a full disk, and is reported.
    let _ = flag::register(signal::SIGXFSZ, Arc::default());
}

pub fn end_by(signal: c_int) {
    // SIGXCPU would leave a core file, although nothing went wrong.
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    let _ = emulate_default_handler(signal);
}

/// Gets a byte for each ending signal, so that a thread can wait for one without polling.
pub fn signal_pipe() -> Option<impl Read + Send> {
    let (reader, writer) = UnixStream::pair().ok()?;
    for signal in ending_signals() {
        pipe::register(signal, writer.try_clone().ok()?).ok()?;
    }
    Some(reader)
}

pub fn catch_suspension(asked: &Arc<AtomicBool>) {
    if !is_ignored(signal::SIGTSTP) {
        let _ = flag::register(signal::SIGTSTP, Arc::clone(asked));
    }
}

pub fn ask_to_suspend() {
    let _ = raise(signal::SIGTSTP);
}

pub fn suspend() {
    let _ = emulate_default_handler(signal::SIGTSTP);
}

fn ending_signals() -> impl Iterator<Item = c_int> {
    REQUESTS.iter().chain(WARNINGS).copied().filter(|&signal| !is_ignored(signal))
}

#[expect(unsafe_code, reason = "no dependency tells a signal's disposition")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

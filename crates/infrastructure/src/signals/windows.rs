//! Windows has no signals. It calls a handler, on a new thread, for Ctrl-C, Ctrl-Break and a
//! console that is being closed.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::{io, process, thread};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

use super::Signals;

/// Every event counts as this one.
pub const INTERRUPT: c_int = 2;
pub const WARNINGS: &[c_int] = &[];

static CAUGHT: OnceLock<Signals> = OnceLock::new();

#[expect(unsafe_code, reason = "the crates for this let a closing console end the process at once")]
pub fn install(signals: &Signals) {
    if CAUGHT.set(signals.clone()).is_ok() {
        // SAFETY: the handler has the type that is asked for, and lasts as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
    }
}

/// Says whether the process may go on.
extern "system" fn handle(event: u32) -> BOOL {
    let is_second = CAUGHT.get().is_none_or(|signals| signals.receive_now(INTERRUPT));
    // After a closing, the process ends as soon as this returns, and otherwise in five seconds.
    if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        loop {
            thread::park();
        }
    }
    (!is_second).into()
}

pub fn end_by(_: c_int) {
    process::exit(STATUS_CONTROL_C_EXIT);
}

pub fn signal_pipe() -> Option<io::Empty> {
    None
}

pub fn catch_suspension(_: &Arc<AtomicBool>) {}

pub fn ask_to_suspend() {}

pub fn suspend() {}

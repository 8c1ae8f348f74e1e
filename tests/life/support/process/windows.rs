//! A console's events, for a child that may have no console.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::{Command, ExitStatus};
use std::{mem, ptr};

use windows_sys::Win32::Foundation::{STATUS_CONTROL_C_EXIT, WAIT_OBJECT_0};
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::Win32::System::Threading::{
    CreateRemoteThread, LPTHREAD_START_ROUTINE, WaitForSingleObject,
};
use windows_sys::{s, w};

use super::Process;

#[expect(unsafe_code, reason = "the standard library knows no console events")]
impl Process {
    /// Starts a command that hears Ctrl-C, even if the tests were told to ignore it.
    pub fn start(mut command: Command) -> Self {
        // SAFETY: with no handler, this only clears a flag that children inherit.
        unsafe { SetConsoleCtrlHandler(None, false.into()) };
        Self(command.spawn().unwrap())
    }

    pub fn interrupt(&self) {
        self.send(CTRL_C_EVENT);
    }

    /// Does what a console does: it runs `CtrlRoutine` on a new thread of the process, and waits.
    pub fn send(&self, event: u32) {
        let (process, event) = (self.0.as_raw_handle(), ptr::without_provenance(event as usize));
        // SAFETY: the routine is a thread's, and has one address in all processes. The handle is new.
        unsafe {
            let routine = GetProcAddress(GetModuleHandleW(w!("kernelbase")), s!("CtrlRoutine"));
            let start: LPTHREAD_START_ROUTINE = mem::transmute(routine.unwrap());
            let thread =
                CreateRemoteThread(process, ptr::null(), 0, start, event, 0, ptr::null_mut());
            assert!(!thread.is_null());
            let thread = OwnedHandle::from_raw_handle(thread);
            assert_eq!(WaitForSingleObject(thread.as_raw_handle(), 60_000), WAIT_OBJECT_0);
        }
    }
}

pub fn is_interrupted(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT)
}

//! The program in a pseudo-terminal, whose screen a terminal emulator keeps.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{ioctl_tiocsctty, setsid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use super::process::{Process, eventually};

pub struct Terminal {
    pub process: Process,
    master: File,
    emulator: vt100::Parser,
    /// All that the program has written.
    pub transcript: Vec<u8>,
}

impl Terminal {
    /// Starts a command as the foreground job of a new terminal.
    #[expect(unsafe_code, reason = "only the child can take a controlling terminal")]
    pub fn start(mut command: Command, columns: u16, lines: u16) -> Self {
        let master = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(ptsname(&master, []).unwrap(), flags, Mode::empty()).unwrap();
        ioctl_fionbio(&master, true).unwrap();
        set_size(&master, columns, lines);

        let end = || slave.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end());
        let take_terminal = move || setsid().and_then(|_| ioctl_tiocsctty(&slave));
        // SAFETY: between fork and exec this makes two system calls, and allocates nothing.
        unsafe { command.pre_exec(move || take_terminal().map_err(io::Error::from)) };
        let emulator =
            vt100::Parser::new(lines.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self { process: Process::start(command), master, emulator, transcript: Vec::new() }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The screen's lines, without trailing spaces.
    pub fn lines(&self) -> Vec<String> {
        self.screen().contents().lines().map(|line| line.trim_end().to_owned()).collect()
    }

    /// Whether the main screen and the cursor are showing, as a shell expects.
    pub fn is_restored(&self) -> bool {
        !self.screen().alternate_screen() && !self.screen().hide_cursor()
    }

    pub fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, lines: u16) {
        self.emulator.screen_mut().set_size(lines.try_into().unwrap(), columns.try_into().unwrap());
        set_size(&self.master, columns, lines);
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let held = eventually(|| {
            self.catch_up();
            holds(self)
        });
        assert!(held, "the screen stayed:\n{}", self.screen().contents());
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|terminal| terminal.screen().contents().contains(text));
    }

    /// Waits for the program to end, with all that it wrote on the screen.
    #[track_caller]
    pub fn status(&mut self) -> ExitStatus {
        let ended = eventually(|| self.catch_up() && self.process.has_ended());
        assert!(ended, "the program went on:\n{}", self.screen().contents());
        self.process.status()
    }

    /// Shows what has been written, and says whether the program has closed the terminal.
    fn catch_up(&mut self) -> bool {
        let seen = self.transcript.len();
        let read = self.master.read_to_end(&mut self.transcript);
        self.emulator.process(&self.transcript[seen..]);
        !read.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }
}

fn set_size(master: impl AsFd, columns: u16, lines: u16) {
    let size = Winsize { ws_row: lines, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    tcsetwinsize(master, size).unwrap();
}

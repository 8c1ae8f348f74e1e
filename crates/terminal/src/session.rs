//! Taking the terminal over, and giving it back however the player ends.

use std::io::{self, BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::{panic, thread};

use crossterm::clipboard::CopyToClipboard;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

/// Ratatui's own drop panics on a terminal that has hung up, so it is never run.
pub struct Session(ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Session {
    pub fn enter() -> io::Result<Self> {
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(stdout())))?;
        enable_raw_mode()?;
        let session = Self(ManuallyDrop::new(terminal));
        let (report, player) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            // The editor shows a panic in its background work as a message, and play goes on.
            if thread::current().id() == player {
                restore();
                report(panic);
            }
        }));
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // On Windows crossterm does not read the marks, which could then arrive as keys.
        if cfg!(unix) {
            execute!(stdout(), EnableBracketedPaste)?;
        }
        Ok(session)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(draw).map(drop)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

/// Has the terminal put text on the clipboard of the machine that it runs on.
pub fn copy(text: &str) -> io::Result<()> {
    execute!(stdout(), CopyToClipboard::to_clipboard_from(text))
}

fn restore() {
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

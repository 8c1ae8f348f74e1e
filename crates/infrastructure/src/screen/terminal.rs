//! Frames redrawn in place, on the terminal's alternate screen.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use life_application::ports::{OutputError, Screen};
use life_domain::World;

use super::delivered;
use super::picture::{Room, picture};
use crate::signals::Suspension;
use crate::stream::Stream;

pub struct TerminalScreen {
    stream: Stream,
    suspension: Suspension,
    frame: Option<(String, World)>,
    /// The room that the frame was drawn in, for as long as the alternate screen is up.
    drawn_in: Option<Room>,
}

impl TerminalScreen {
    pub fn new(stream: Stream) -> Self {
        Self { stream, suspension: Suspension::catch(), frame: None, drawn_in: None }
    }

    fn lines(&self, room: Room) -> Vec<String> {
        self.frame.iter().flat_map(|(heading, world)| picture(heading, world, room)).collect()
    }

    /// Writes over the last frame in one go, without clearing it first, so that nothing flickers.
    fn draw(&mut self) -> io::Result<()> {
        if self.suspension.is_asked() {
            self.restore()?;
            self.suspension.grant();
        }
        let (room, mut bytes) = (room(), Vec::new());
        if self.drawn_in.replace(room).is_none() {
            queue!(bytes, EnterAlternateScreen, Hide)?;
        }
        queue!(bytes, BeginSynchronizedUpdate)?;
        for (y, line) in (0..).zip(self.lines(room)) {
            queue!(bytes, MoveTo(0, y))?;
            bytes.extend(line.bytes());
            queue!(bytes, Clear(ClearType::UntilNewLine))?;
        }
        queue!(bytes, Clear(ClearType::FromCursorDown), EndSynchronizedUpdate)?;
        (&self.stream).write_all(&bytes)
    }

    fn restore(&mut self) -> io::Result<()> {
        self.drawn_in = None;
        queue!(&self.stream, EndSynchronizedUpdate, Show, LeaveAlternateScreen)
    }
}

impl Screen for TerminalScreen {
    fn show(&mut self, world: &World) -> Result<(), OutputError> {
        self.frame = Some((super::heading(world), world.clone()));
        delivered(self.draw())
    }

    fn refresh(&mut self) -> Result<(), OutputError> {
        if self.drawn_in == Some(room()) && !self.suspension.is_asked() {
            return Ok(());
        }
        delivered(self.draw())
    }

    /// Leaves the last frame among the shell's output.
    fn finish(&mut self) -> Result<(), OutputError> {
        let Some(room) = self.drawn_in else { return Ok(()) };
        let last = self.lines(room).join("\n") + "\n";
        delivered(self.restore().and_then(|()| (&self.stream).write_all(last.as_bytes())))
    }
}

impl Drop for TerminalScreen {
    fn drop(&mut self) {
        if self.drawn_in.is_some() {
            let _ = self.restore();
        }
    }
}

/// The terminal, less a line for the prompt that follows, and less the last column, where clearing
/// the rest of a line would take a character with it.
fn room() -> Room {
    let known = terminal::size().ok().filter(|&(columns, lines)| columns > 0 && lines > 0);
    let (columns, lines) = known.unwrap_or((80, 24));
    Room { columns: usize::from(columns) - 1, lines: usize::from(lines) - 1 }
}

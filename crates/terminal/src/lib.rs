//! The terminal player: it turns keys and the mouse into the editor's commands, and draws its view
//! with blocks and braille.

mod field;
mod input;
mod layout;
mod picker;
mod session;
mod sheet;
mod status;
mod timeline;
mod typing;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, SendError, Sender, channel};
use std::time::{Duration, Instant};
use std::{env, thread};

use life_editor::{Command, Editor};
use ratatui::crossterm::event;

use input::{Player, Signal};
use session::Session;
use typing::Input;

/// Why the player ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor says so.
    Over,
    /// By Ctrl-C.
    Interrupted,
}

/// A key or the like, or `None` for the editor's waker.
type Wake = Option<io::Result<Input>>;

/// Whether standard output is a terminal that can be drawn on.
#[must_use]
pub fn is_available() -> bool {
    io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays until the end, and leaves the terminal as it was. Ctrl-Z calls `suspend`, which returns
/// when the player is to go on.
///
/// # Errors
/// When the terminal cannot be read or written.
pub fn play(editor: &mut Editor, suspend: fn()) -> io::Result<Ending> {
    let mut session = Session::enter()?;
    let (wake, wakes) = channel();
    listen(editor, wake);
    let has_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let (mut player, start) = (Player::new(editor), Instant::now());
    loop {
        let patience = player.editor.tick(start.elapsed());
        if player.editor.is_over() {
            return Ok(Ending::Over);
        }
        if let Some(text) = player.editor.take_copied() {
            session::copy(&text)?;
            player.editor.apply(Command::Copied(true));
            player.last_copied = Some(text);
        }
        session.draw(|frame| layout::draw(frame, &mut player, has_colour))?;
        // All the input that has come is taken before drawing again, so none lags behind.
        for input in first(&wakes, patience).into_iter().chain(wakes.try_iter()).flatten() {
            match player.take(input?) {
                Some(Signal::Interrupt) => return Ok(Ending::Interrupted),
                Some(Signal::Suspend) => {
                    drop(session);
                    suspend();
                    session = Session::enter()?;
                }
                None => {}
            }
        }
    }
}

fn listen(editor: &Editor, wake: Sender<Wake>) {
    let waker = wake.clone();
    editor.waker().connect(move || drop(waker.send(None)));
    let read = |patience| match patience {
        Some(patience) if !event::poll(patience)? => Ok(None),
        _ => event::read().map(Some),
    };
    thread::spawn(move || -> Result<(), SendError<Wake>> {
        loop {
            match typing::gather(read) {
                Ok(inputs) => inputs.into_iter().try_for_each(|it| wake.send(Some(Ok(it))))?,
                Err(error) => return wake.send(Some(Err(error))),
            }
        }
    });
}

fn first(wakes: &Receiver<Wake>, patience: Option<Duration>) -> Option<Wake> {
    match patience {
        Some(patience) => wakes.recv_timeout(patience).ok(),
        None => wakes.recv().ok(),
    }
}

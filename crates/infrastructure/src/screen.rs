//! Where the frames of a pattern in motion go.

mod picture;
mod plain;
mod terminal;

use std::{env, io};

use life_application::ports::{Destination, OutputError, Screen};
use life_domain::{Bounds, Position, World};

use crate::signals::Signals;
use crate::stream::Stream;
use life_storage::failure;
use plain::PlainScreen;
use terminal::TerminalScreen;

/// Standard output: redrawn in place if it is a terminal, which is restored on drop, and otherwise
/// written frame after frame.
#[must_use]
pub fn standard_screen(signals: &Signals) -> Box<dyn Screen> {
    let stream = Stream::standard_output(signals);
    if stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb") {
        signals.catch();
        Box::new(TerminalScreen::new(stream))
    } else {
        Box::new(PlainScreen::new(stream))
    }
}

/// The rectangle that a frame shows.
fn shown_area(world: &World) -> Bounds {
    world.topology.extent(&Bounds::new(Position::default(), 1u8, 1u8))
}

fn delivered(outcome: io::Result<()>) -> Result<(), OutputError> {
    outcome.map_err(|error| failure(&Destination::StandardOutput, &error))
}

/// `generation 3 (population 8)`.
fn heading(world: &life_domain::World) -> String {
    format!("generation {} (population {})", world.generation, world.pattern.population())
}

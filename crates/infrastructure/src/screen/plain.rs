//! Frames for a pipe: the heading, the rows in `#` and `.`, and an empty line.

use std::io::{self, BufWriter, Write};

use life_application::ports::{OutputError, Screen};
use life_domain::World;

use super::{delivered, shown_area};
use crate::stream::Stream;

pub struct PlainScreen {
    stream: Stream,
}

impl PlainScreen {
    pub fn new(stream: Stream) -> Self {
        Self { stream }
    }

    fn write(&self, world: &World) -> io::Result<()> {
        let area = shown_area(world);
        let size = area.size().ok_or(io::ErrorKind::InvalidInput)?;
        let grid = world.pattern.to_grid(&area.corner, size).map_err(io::Error::other)?;
        let mut frame = BufWriter::new(&self.stream);
        write!(frame, "{}\n{grid}\n", super::heading(world))?;
        frame.flush()
    }
}

impl Screen for PlainScreen {
    fn show(&mut self, world: &World) -> Result<(), OutputError> {
        delivered(self.write(world))
    }
}

//! Drawings as the frames of a looping GIF, written as they come.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use life_domain::Size;
use life_domain::picture::Theme;

use crate::Drawing;
use crate::canvas::Canvas;
use crate::palette::Palette;

/// Viewers take a delay below two hundredths of a second for a slow one.
const MIN_DELAY: f64 = 2.0;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    /// A frame that has another carries its own.
    palette: Palette,
    /// In hundredths of a second, the only unit that a GIF has.
    delay: f64,
    frames: f64,
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}

impl<W: Write> Film<W> {
    /// # Errors
    /// When `out` fails, or a side has more than 65,535 pixels.
    pub fn new(out: W, size: Size, frames_a_second: f64) -> io::Result<Self> {
        let short = |pixels| u16::try_from(pixels).map_err(io::Error::other);
        let palette = Palette::of(Theme::default());
        let mut encoder =
            Encoder::new(out, short(size.columns())?, short(size.rows())?, palette.bytes())
                .map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, palette, delay: (100.0 / frames_a_second).max(MIN_DELAY), frames: 0.0 })
    }

    /// Adds a drawing of the film's size.
    ///
    /// # Errors
    /// When the output fails.
    pub fn add(&mut self, drawing: &Drawing) -> io::Result<()> {
        let mut frame = Frame::from_indexed_pixels(
            drawing.width as u16,
            drawing.height as u16,
            Canvas::of(drawing).pixels,
            None,
        );
        frame.palette = (drawing.palette != self.palette).then(|| drawing.palette.bytes().into());
        // Rounding the clock, and not each delay, keeps the rate true.
        frame.delay = (((self.frames + 1.0) * self.delay).round()
            - (self.frames * self.delay).round()) as u16;
        self.frames += 1.0;
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// # Errors
    /// When the output fails.
    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io_error)
    }
}

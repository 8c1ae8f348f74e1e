//! A drawing as PNG, in its own palette.

use std::io::{self, Write};

use crate::canvas::Canvas;
use crate::drawing::Drawing;

impl Drawing<'_> {
    /// # Errors
    /// When `out` fails.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.bytes());
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&Canvas::of(self).pixels)?;
            writer.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(error) => error,
            error => io::Error::other(error),
        })
    }
}

//! Scenes, charts and sheets as PNG, SVG and GIF bytes.
//!
//! Each becomes a [`Drawing`], a list of shapes in one palette, and every format is written from that.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "places in a picture are a few thousand pixels at most"
)]

mod axis;
mod canvas;
mod chart;
mod drawing;
mod film;
mod palette;
mod png;
mod scene;
mod sheet;
mod svg;

pub use drawing::Drawing;
pub use film::Film;

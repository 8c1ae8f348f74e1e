//! Shapes in a palette of 256 colours.

use crate::palette::{Colour, Palette};

/// Which part of a text stands at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Shape {
    /// From the top-left corner, in rows of `columns` dots, each a square of `side` pixels.
    Cells {
        dots: Vec<Colour>,
        columns: usize,
        side: usize,
        /// Whether some dot stands for several cells.
        is_shaded: bool,
    },
    Rectangle {
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        colour: Colour,
    },
    /// Two pixels thick, in the cells' colour.
    Curve(Vec<(f64, f64)>),
    /// `y` is the middle of the line.
    Text {
        x: usize,
        y: usize,
        anchor: Anchor,
        colour: Colour,
        text: String,
    },
}

/// A picture that has no format yet. Make one from a `&Scene` or a `&Chart`.
pub struct Drawing<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) title: Option<&'a str>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) palette: Palette,
}

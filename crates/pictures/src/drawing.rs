//! Shapes in a palette of 256 colours.

use life_domain::picture::Placement;
use life_domain::{Columns, Rows, Size};

use crate::palette::{Colour, Palette};

/// Which part of a text stands at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Shape {
    /// From `x` and `y`, in rows of `columns` dots, each a square of `side` pixels.
    Cells {
        x: usize,
        y: usize,
        dots: Vec<Colour>,
        columns: usize,
        side: usize,
        /// Whether some dot stands for several cells.
        is_shaded: bool,
    },
    /// Hexagons or triangles, in rows of `columns`. They fill a rectangle, from whose corner their
    /// placement counts.
    Tiles {
        area: [usize; 4],
        dots: Vec<Colour>,
        columns: usize,
        placement: Placement,
        /// The colour of any lines between them.
        lines: Option<Colour>,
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

/// A picture that has no format yet. Make one from a `&Scene`, a `&Chart` or a `&Sheet`.
pub struct Drawing<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) title: Option<&'a str>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) palette: Palette,
}

impl Drawing<'_> {
    /// In pixels.
    ///
    /// # Panics
    /// Never: no drawing is empty.
    #[must_use]
    pub fn size(&self) -> Size {
        let size = Size::new(Rows(self.height as u64), Columns(self.width as u64));
        size.expect("a picture's sides are small and positive")
    }
}

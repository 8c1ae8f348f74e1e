//! Shapes in a palette of 256 colours.

use life_domain::Densities;

const BACKGROUND: [u8; 3] = [0x0f, 0x17, 0x2a];
const LIFE: [u8; 3] = [0x5e, 0xea, 0xd4];
const INK: [u8; 3] = [0xe2, 0xe8, 0xf0];

/// A place in the palette. Its two halves fade from the background, to the cells' colour and to
/// the ink, so that the edge of a line or a letter can be smoothed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub u8);

impl Colour {
    pub const BACKGROUND: Self = Self(0);
    pub const LIFE: Self = Self(127);
    pub const GRID: Self = Self(128 + 18);
    pub const AXIS: Self = Self(128 + 56);
    pub const LABEL: Self = Self(128 + 100);
    pub const INK: Self = Self(255);

    /// A single cell among millions must still be seen, so the faintest shade is quite bright.
    pub fn of_shade(shade: u8, is_sparse: bool) -> Self {
        let floor = if is_sparse { 112.0 } else { 48.0 };
        match shade {
            0 => Self::BACKGROUND,
            _ => Self((floor + (127.0 - floor) * (f64::from(shade) / 255.0).sqrt()) as u8),
        }
    }

    /// This colour where it covers only a share of a pixel.
    pub fn faded(self, cover: f64) -> Self {
        Self(self.0 & 128 | (f64::from(self.strength()) * cover.clamp(0.0, 1.0)) as u8)
    }

    pub fn strength(self) -> u8 {
        self.0 & 127
    }

    pub fn rgb(self) -> [u8; 3] {
        let full = if self.0 < 128 { LIFE } else { INK };
        let strength = u16::from(self.strength());
        [0, 1, 2].map(|i| {
            ((u16::from(BACKGROUND[i]) * (127 - strength) + u16::from(full[i]) * strength) / 127)
                as u8
        })
    }

    pub fn palette() -> Vec<u8> {
        (0..=u8::MAX).flat_map(|index| Self(index).rgb()).collect()
    }
}

/// Which part of a text stands at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Shape<'a> {
    /// From the top-left corner, each density a square of `side` pixels.
    Cells {
        densities: &'a Densities,
        side: usize,
        colours: Box<[Colour; 256]>,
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
    pub(crate) shapes: Vec<Shape<'a>>,
}

//! Many small scenes on one page, each with its label.

use super::{Framing, Look, Scene, Theme};
use crate::{Columns, Rows, Size, World};

/// The most pixels along a cell's side.
const LARGEST_CELL: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub title: String,
    pub theme: Theme,
    pub sections: Vec<Section>,
    /// Lines at the foot.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub heading: String,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// At most [`Tile::SIDE`] pixels a side.
    pub scene: Scene,
    /// The first stands out.
    pub lines: Vec<String>,
}

impl Tile {
    pub const SIDE: usize = 176;

    /// Small patterns all get cells of one size, so that they can be compared.
    #[must_use]
    pub fn of(world: &World, theme: Theme, lines: Vec<String>) -> Self {
        let subject = Framing::subject(world, world.pattern.bounds(), false);
        let side = Self::SIDE as u64;
        let shrunk =
            Look { theme, size: Size::new(Rows(side), Columns(side)).ok(), ..Look::default() };
        let unbounded = Look { theme, ..Look::default() };
        let fitting = (1..=LARGEST_CELL)
            .rev()
            .filter_map(|cell| Framing::with_cells(cell, &subject, world, &unbounded, false))
            .find(|framing| framing.size.columns().max(framing.size.rows()) <= Self::SIDE);
        let framing = fitting.unwrap_or_else(|| Framing::of(&subject, world, &shrunk, false));
        Self { scene: framing.scene(world, &subject), lines }
    }
}

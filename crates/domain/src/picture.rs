//! What a picture shows, before it has colours or a format.

mod framing;
mod sheet;
mod tiling;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::rule::{Colour, Icons};
use crate::{Cell, Densities, Size};
pub use framing::{Framing, Look, MAX_PICTURE_SIDE};
pub use sheet::{Section, Sheet, Tile};
pub use tiling::{Place, Placement, Tiling};

/// The background, and with it the colours that a rule leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

impl Theme {
    pub const NAMED: [(&str, Self); 2] = [("dark", Self::Dark), ("light", Self::Light)];
}

/// A view of some cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// In pixels. The enlarged densities cover it, and as squares they start at its top-left corner.
    pub size: Size,
    pub densities: Densities,
    /// The pixels along the side of one density.
    pub magnification: usize,
    pub placement: Placement,
    pub icons: Icons,
    pub theme: Theme,
    /// The rule's colours. Without any, cells are shaded by their density.
    pub colours: BTreeMap<Cell, Colour>,
    /// Whether lines part the cells.
    pub grid: bool,
    /// For formats that can hold a name.
    pub title: Option<String>,
    /// A line to write in the bottom-left corner.
    pub caption: Option<String>,
}

/// The population over time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// In pixels.
    pub size: Size,
    pub title: Option<String>,
    /// In the order of their generations.
    pub points: Vec<Point>,
    /// Whether the population's axis is logarithmic.
    pub logarithmic: bool,
}

/// One generation's population.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub generation: BigUint,
    pub population: BigUint,
    pub stretch: Option<Stretch>,
}

/// The generations after a point that were counted one by one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub generations: u64,
    /// The least and the most that were seen in them, and at the point.
    pub range: RangeInclusive<u64>,
}

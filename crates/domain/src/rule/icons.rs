//! Small pictures that stand for a rule's states, where its cells are drawn large enough.

use std::sync::Arc;

use super::Colour;
use crate::Cell;

/// The sides in pixels of the icons that are drawn here, which are also Golly's.
const SIDES: [u8; 3] = [7, 15, 31];

/// Sets of icons in several sizes. Cloning them is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Icons(Arc<[IconSet]>);

/// An icon for each live state from 1 on. The last serves any further states.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IconSet {
    side: usize,
    /// One icon after another, in reading order. Black is the ground.
    pixels: Vec<Colour>,
    /// If so, they are shades of each state's own colour.
    is_grey: bool,
}

impl IconSet {
    /// Nothing, unless the pixels make one square of this side or several.
    #[must_use]
    pub fn new(side: usize, pixels: Vec<Colour>) -> Option<Self> {
        let is_whole = !pixels.is_empty() && pixels.len().is_multiple_of(side.checked_mul(side)?);
        let is_grey = pixels.iter().all(|&[red, green, blue]| red == green && green == blue);
        is_whole.then_some(Self { side, pixels, is_grey })
    }

    #[must_use]
    pub fn side(&self) -> usize {
        self.side
    }

    /// A pixel of a live state's icon, unless the ground shows there.
    #[must_use]
    pub fn pixel(&self, Cell(state): Cell, own: Colour, x: usize, y: usize) -> Option<Colour> {
        let area = self.side * self.side;
        let start = (usize::from(state).checked_sub(1)? * area).min(self.pixels.len() - area);
        let pixel = *self.pixels.get(start + y * self.side + x).filter(|&&it| it != [0; 3])?;
        let shaded = |part: u8| (u16::from(part) * u16::from(pixel[0]) / 255).to_le_bytes()[0];
        Some(if self.is_grey { own.map(shaded) } else { pixel })
    }
}

impl Icons {
    /// From a formula: whether a state's icon covers a place that is from -1 to 1 across and down.
    pub fn drawn(last_state: u8, covers: impl Fn(u8, f32, f32) -> bool) -> Self {
        let set = |side: u8| {
            let places = || (0..side).map(|it| f32::from(2 * it + 1) / f32::from(side) - 1.0);
            let mut pixels = Vec::new();
            for (state, y) in (1..=last_state).flat_map(|state| places().map(move |y| (state, y))) {
                pixels.extend(places().map(|x| [if covers(state, x, y) { u8::MAX } else { 0 }; 3]));
            }
            IconSet::new(side.into(), pixels)
        };
        SIDES.into_iter().filter_map(set).collect()
    }

    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The set that suits cells of so many pixels a side, unless those are too small for any.
    #[must_use]
    pub fn for_cells_of(&self, pixels: usize) -> Option<&IconSet> {
        let best = self.0.iter().min_by_key(|set| (set.side > pixels, set.side.abs_diff(pixels)));
        best.filter(|_| pixels >= SIDES[0].into())
    }
}

impl FromIterator<IconSet> for Icons {
    fn from_iter<I: IntoIterator<Item = IconSet>>(sets: I) -> Self {
        Self(sets.into_iter().collect())
    }
}

/// How far a place lies ahead and to the side, for something that faces east, north, west or south.
pub(super) fn facing(direction: u8, x: f32, y: f32) -> (f32, f32) {
    let ahead = [x, -y, -x, y][usize::from(direction % 4)];
    (ahead, if direction.is_multiple_of(2) { y } else { x }.abs())
}

//! Looking for one pattern in another, at every place at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pattern;
use crate::{Coordinates, Position, TooLarge};

impl Pattern {
    /// A live cell for each move after which `part` lies here: its cells in their states, and all
    /// that touch them dead. An empty part lies nowhere.
    ///
    /// # Errors
    /// When the part is too wide to list its cells.
    pub fn places_of(&self, part: &Self) -> Result<Self, TooLarge> {
        let origin = part.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let back =
            |pattern: &Self, at: Coordinates| pattern.translated(&Position::new(-at.x, -at.y));
        let (mut places, mut by_state) = (None::<Self>, FxHashMap::default());
        let mut seen = FxHashSet::default();
        for (at, cell) in part.cell_states(&origin)? {
            let alike =
                by_state.entry(cell).or_insert_with(|| self.with_states(|it| (it == cell).into()));
            let alike = back(alike, at);
            let left = places.as_ref().map_or(alike.clone(), |it| it.intersection(&alike));
            if places.insert(left).is_empty() {
                return Ok(Self::default());
            }
            seen.insert(at);
        }
        let border = part.cells(&origin)?.flat_map(Coordinates::neighbourhood);
        let border = border.filter(|&at| seen.insert(at));
        let places = border.fold(places.unwrap_or_default(), |it, at| it.without(&back(self, at)));
        Ok(places.translated(&(&Position::default() - &origin)))
    }
}

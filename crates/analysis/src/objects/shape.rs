//! A small set of cells as a sorted list.

use std::ops::Deref;

use life_domain::Coordinates;
use life_engine::SmallUniverse;

/// Cells in reading order, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(Vec<Coordinates>);

pub fn reading_order(cell: Coordinates) -> i128 {
    (i128::from(cell.y) << 64) + i128::from(cell.x)
}

impl Cells {
    pub fn new(mut cells: Vec<Coordinates>) -> Self {
        cells.sort_unstable_by_key(|&cell| reading_order(cell));
        cells.dedup();
        Self(cells)
    }

    pub fn of(universe: &SmallUniverse) -> Self {
        let mut cells = Vec::with_capacity(256);
        universe.add_cells(&mut cells);
        Self::new(cells)
    }

    pub fn index_of(&self, cell: Coordinates) -> Option<usize> {
        self.0.binary_search_by_key(&reading_order(cell), |&cell| reading_order(cell)).ok()
    }

    /// Moves the corner of the bounds to the origin, and says where it was.
    pub fn move_to_origin(&mut self) -> Coordinates {
        let left = self.0.iter().map(|cell| cell.x).min().unwrap_or(0);
        let top = self.0.first().map_or(0, |cell| cell.y);
        for cell in &mut self.0 {
            *cell = Coordinates::new(cell.x - left, cell.y - top);
        }
        Coordinates::new(left, top)
    }

    /// Deals the cells into `count` sets. Those that get no cell are left out.
    pub fn grouped(&self, count: usize, mut group_of: impl FnMut(usize) -> usize) -> Vec<Self> {
        let mut groups = vec![Self::default(); count];
        for (index, &cell) in self.0.iter().enumerate() {
            groups[group_of(index)].0.push(cell);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

impl Deref for Cells {
    type Target = [Coordinates];

    fn deref(&self) -> &[Coordinates] {
        &self.0
    }
}

//! A small set of cells as a sorted list.

use std::ops::Deref;

use life_domain::{Cell, Coordinates, Orientation, Pattern, Position};
use life_engine::{Cluster, SmallUniverse};

/// Larger patterns are not taken apart cell by cell.
pub const MAX_CELLS: u64 = 1 << 20;

/// A cell in a universe or a list, with its share of the tiles and the clusters.
pub const BYTES_PER_CELL: u64 = 512;

/// Cells in reading order, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    places: Vec<Coordinates>,
    /// Empty if no state is above 1.
    states: Vec<Cell>,
}

fn reading_order(cell: Coordinates) -> i128 {
    (i128::from(cell.y) << 64) + i128::from(cell.x)
}

impl Cells {
    #[must_use]
    pub fn new(mut places: Vec<Coordinates>) -> Self {
        places.sort_unstable_by_key(|&cell| reading_order(cell));
        places.dedup();
        Self { places, states: Vec::new() }
    }

    #[must_use]
    pub fn of(universe: &SmallUniverse) -> Self {
        if let Some(states) = universe.states() {
            return states.into_iter().collect();
        }
        let mut cells = Vec::with_capacity(32);
        universe.add_cells(&mut cells);
        Self::new(cells)
    }

    pub(crate) fn of_cluster(&Cluster { corner, rows, height }: &Cluster) -> Self {
        let mut cells = Self::default();
        for (y, (index, &row)) in (0..).zip(rows[..height].iter().enumerate()) {
            let digits = || rows[index..].iter().step_by(height).skip(1).rev();
            for x in (0..64).take_while(|&x| row >> x != 0).filter(|&x| row >> x & 1 == 1) {
                let less_one =
                    digits().fold(0, |high, row| high << 1 | u8::from(row >> x & 1 == 1));
                cells.push(corner + Coordinates::new(x, y), Cell(less_one + 1));
            }
        }
        cells
    }

    /// The cells, counted from `origin`, if they are few and near enough to list.
    #[must_use]
    pub fn listed(pattern: &Pattern, origin: &Position) -> Option<Self> {
        let is_near = pattern.bounds().is_none_or(|it| it.width.max(it.height).bits() < 36);
        let is_few = pattern.population() <= MAX_CELLS.into();
        Some(pattern.cell_states(origin).ok().filter(|_| is_near && is_few)?.collect())
    }

    pub fn with_states(&self) -> impl Iterator<Item = (Coordinates, Cell)> {
        let states = self.states.iter().copied().chain(std::iter::repeat(Cell::ALIVE));
        self.places.iter().copied().zip(states)
    }

    /// Those in a state above 1.
    pub(crate) fn higher(&self) -> impl Iterator<Item = (Coordinates, Cell)> {
        self.with_states().take(self.states.len()).filter(|&(_, cell)| cell != Cell::ALIVE)
    }

    /// The cell at any place.
    #[must_use]
    pub fn cell(&self, at: Coordinates) -> Cell {
        let state = |index| self.states.get(index).copied().unwrap_or(Cell::ALIVE);
        self.index_of(at).map_or(Cell::DEAD, state)
    }

    /// The cells in another orientation, with the corner of their bounds at the origin.
    #[must_use]
    pub fn oriented(&self, to: Orientation) -> Self {
        let mut image: Self = self.with_states().map(|(at, cell)| (to.apply(at), cell)).collect();
        image.move_to_origin();
        image
    }

    /// Adds a cell that comes after all the others.
    fn push(&mut self, at: Coordinates, cell: Cell) {
        if cell != Cell::ALIVE || !self.states.is_empty() {
            self.states.resize(self.places.len(), Cell::ALIVE);
            self.states.push(cell);
        }
        self.places.push(at);
    }

    /// The top-left and the bottom-right corner of the bounds.
    #[must_use]
    pub fn corners(&self) -> Option<[Coordinates; 2]> {
        let columns = || self.iter().map(|cell| cell.x);
        Some([
            Coordinates::new(columns().min()?, self.first()?.y),
            Coordinates::new(columns().max()?, self.last()?.y),
        ])
    }

    #[must_use]
    pub fn index_of(&self, cell: Coordinates) -> Option<usize> {
        self.binary_search_by_key(&reading_order(cell), |&cell| reading_order(cell)).ok()
    }

    /// Gives the numbers of a cell and of one of `others`, wherever that one lies in a row of `width`
    /// cells to either side of the cell moved by `shift`.
    pub fn for_each_near(
        &self,
        others: &Self,
        shift: Coordinates,
        width: i64,
        mut give: impl FnMut(usize, usize),
    ) {
        let mut first = 0;
        for (own, &cell) in self.iter().enumerate() {
            let middle = reading_order(cell + shift);
            let offset = |other: usize| Some(reading_order(*others.get(other)?) - middle);
            while offset(first).is_some_and(|it| it < (-width).into()) {
                first += 1;
            }
            let is_near = |&other: &usize| offset(other).is_some_and(|it| it <= width.into());
            (first..others.len()).take_while(is_near).for_each(|other| give(own, other));
        }
    }

    /// Moves the corner of the bounds to the origin, and says where it was.
    pub fn move_to_origin(&mut self) -> Coordinates {
        let [corner, _] = self.corners().unwrap_or_default();
        for cell in &mut self.places {
            *cell = *cell - corner;
        }
        corner
    }

    /// Deals the cells into `count` sets. Those that get no cell are left out.
    pub fn grouped(&self, count: usize, mut group_of: impl FnMut(usize) -> usize) -> Vec<Self> {
        let mut groups = vec![Self::default(); count];
        for (index, (at, cell)) in self.with_states().enumerate() {
            groups[group_of(index)].push(at, cell);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// No place may come twice.
impl FromIterator<(Coordinates, Cell)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Coordinates, Cell)>>(cells: I) -> Self {
        let (mut cells, mut all) = (Vec::from_iter(cells), Self::default());
        cells.sort_unstable_by_key(|&(at, _)| reading_order(at));
        for (at, cell) in cells {
            all.push(at, cell);
        }
        all
    }
}

impl Deref for Cells {
    type Target = [Coordinates];

    fn deref(&self) -> &[Coordinates] {
        &self.places
    }
}

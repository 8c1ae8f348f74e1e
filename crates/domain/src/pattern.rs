//! Live cells of any number and extent.
//!
//! A pattern is an immutable quadtree over blocks of 64x64 packed cells. Empty space costs
//! nothing, repeated parts are shared, and a clone is a pointer. The tree carries the position of
//! its own corner, so moving a pattern touches no cell.

mod bounds;
mod builder;
mod by_state;
mod combine;
mod find;
mod long_runs;
mod node;
mod orient;
mod reframe;
mod shear;
mod small;
mod strips;

use std::fmt;

use num_bigint::BigUint;

pub use builder::PatternBuilder;
pub use node::{Branch, Leaf, Node, NodeId, descend};
pub use strips::{Run, Strip, Strips};

use crate::block::BLOCK_LEVEL;
use crate::{Bounds, Cell, Coordinates, Grid, Position, Size, TooLarge, overlap};

/// Live cells on the plane, each with its state. Two patterns are equal when their cells are.
#[derive(Clone)]
pub struct Pattern {
    root: Node,
    level: u32,
    corner: Position,
}

impl Pattern {
    /// The pattern whose tree is `root`, 2^`level` cells a side, with its top-left at `corner`.
    /// Leaves are at level 6.
    #[must_use]
    pub fn from_tree(root: Node, level: u32, corner: Position) -> Self {
        Self { root, level, corner }
    }

    /// The cells of a grid whose top-left cell is at `corner`.
    #[must_use]
    pub fn from_grid(grid: &Grid, corner: &Position) -> Self {
        let leaves = (0..).zip(grid.rows().chunks(64)).flat_map(|(row, rows)| {
            (0..).zip(0..rows[0].words().len()).map(move |(column, index)| {
                let block =
                    std::array::from_fn(|y| rows.get(y).map_or(0, |row| row.words()[index]));
                ((column, row), Node::leaf(&block))
            })
        });
        let higher: Self = grid.higher_cells().collect();
        higher.union(&Self::from_leaves(leaves.collect())).translated(corner)
    }

    /// A pattern typed as a picture: `#` is alive, `.` is dead, a digit or a letter is a state up
    /// to 35, and white space ends a row.
    ///
    /// ```
    /// let glider = life_domain::Pattern::drawn(".#. ..# ###");
    /// assert_eq!(glider.population(), 5u8.into());
    /// ```
    #[must_use]
    pub fn drawn(picture: &str) -> Self {
        let rows = (0..).zip(picture.split_whitespace());
        rows.flat_map(|(y, row)| {
            (0..).zip(row.chars()).map(move |(x, symbol)| {
                let state = symbol.to_digit(36).unwrap_or((symbol == '#').into());
                (Coordinates::new(x, y), Cell(state.to_le_bytes()[0]))
            })
        })
        .collect()
    }

    #[must_use]
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The tree is two to this power cells a side.
    #[must_use]
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The top-left cell of the tree, live or not.
    #[must_use]
    pub fn corner(&self) -> &Position {
        &self.corner
    }

    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    #[must_use]
    pub fn population(&self) -> BigUint {
        self.root.population(self.level)
    }

    /// The blocks with a live cell, counting a shared one each time, up to `u64::MAX`.
    #[must_use]
    pub fn live_blocks(&self) -> u64 {
        self.root.live_blocks()
    }

    /// How many of those blocks differ: a measure of disorder.
    #[must_use]
    pub fn distinct_blocks(&self) -> u64 {
        self.root.distinct_blocks()
    }

    /// The memory that the tree takes, counting a shared node once.
    #[must_use]
    pub fn bytes(&self) -> u64 {
        self.root.bytes()
    }

    #[must_use]
    pub fn cell(&self, at: &Position) -> Cell {
        Cell(self.square(at, BLOCK_LEVEL).states()[0][0])
    }

    #[must_use]
    pub fn translated(&self, by: &Position) -> Self {
        Self { corner: &self.corner + by, ..self.clone() }
    }

    /// The same shape with the corner of its bounds at the origin.
    #[must_use]
    pub fn at_origin(&self) -> Self {
        let corner = self.bounds().map(|bounds| &self.corner - &bounds.corner);
        Self { corner: corner.unwrap_or_default(), ..self.clone() }
    }

    /// The move that makes this pattern the other, if one does. It is what "recurs" means everywhere.
    #[must_use]
    pub fn shift_to(&self, other: &Self) -> Option<Position> {
        let bounds = self.bounds().zip(other.bounds());
        let shift = bounds.map(|(from, to)| &to.corner - &from.corner).unwrap_or_default();
        (self.translated(&shift) == *other).then_some(shift)
    }

    /// The cells of the rectangle of this size whose top-left cell is at `corner`.
    ///
    /// # Errors
    /// When such a grid does not fit in memory.
    pub fn to_grid(&self, corner: &Position, size: Size) -> Result<Grid, TooLarge> {
        let mut grid = Grid::dead(size)?;
        for strip in self.cropped(&size.at(corner.clone())).strips(corner)? {
            let leaves = strip.leaves();
            grid = leaves.fold(grid, |back, (at, leaf)| overlap(back, &Grid::of_leaf(leaf), at));
        }
        Ok(grid)
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self::from_tree(Node::Empty, BLOCK_LEVEL, Position::default())
    }
}

impl FromIterator<Coordinates> for Pattern {
    fn from_iter<I: IntoIterator<Item = Coordinates>>(cells: I) -> Self {
        let mut builder = PatternBuilder::unlimited();
        for at in cells {
            builder.add_word(at, 1);
        }
        builder.build()
    }
}

impl FromIterator<(Coordinates, Cell)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (Coordinates, Cell)>>(cells: I) -> Self {
        let mut builder = PatternBuilder::unlimited();
        for (at, cell) in cells {
            builder.add_cells(at, 1, cell);
        }
        builder.build()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.root.saturating_population() == other.root.saturating_population()
            && self.differing_from(other).is_empty()
            && other.without(self).is_empty()
    }
}

impl Eq for Pattern {}

/// The bounds, and a picture of a small pattern.
impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return f.write_str("no cells") };
        let Bounds { corner, width, height } = &bounds;
        writeln!(
            f,
            "{} cells in {width}x{height} at ({}, {})",
            self.population(),
            corner.x,
            corner.y
        )?;
        let small = bounds.size().filter(|size| size.area() <= 100 * 100);
        match small.and_then(|size| self.to_grid(corner, size).ok()) {
            Some(grid) => write!(f, "{grid}"),
            None => Ok(()),
        }
    }
}

//! A pattern's cells in reading order, at a cost that ignores the empty space between them.

use super::{Node, Pattern};
use crate::block::BLOCK_LEVEL;
use crate::{Block, Cell, Coordinates, Position, TooLarge};

/// Coordinates stay below two to this power, so that sums of a few cannot overflow.
const MAX_BITS: u32 = 61;

/// Live cells side by side, in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Coordinates,
    pub length: u64,
    pub cell: Cell,
}

/// The live blocks that share 64 rows, left to right.
pub struct Strip {
    top: i64,
    level: u32,
    nodes: Vec<(i64, Node)>,
}

/// The strips of a pattern, top first.
pub struct Strips {
    waiting: Vec<Strip>,
}

impl Pattern {
    /// The live blocks, with coordinates that count from `origin`.
    ///
    /// # Errors
    /// When a live cell is too far from `origin` for a machine word.
    pub fn strips(&self, origin: &Position) -> Result<Strips, TooLarge> {
        let Some(bounds) = self.bounds() else { return Ok(Strips { waiting: Vec::new() }) };
        let (corner, level) = if self.level < MAX_BITS {
            (self.corner.clone(), self.level)
        } else {
            self.frame_around(&bounds)
        };
        let offset = &corner - origin;
        let near =
            |distance| i64::try_from(distance).ok().filter(|d| d.unsigned_abs() < 1 << MAX_BITS);
        match (near(&offset.x), near(&offset.y)) {
            (Some(left), Some(top)) if level <= MAX_BITS => Ok(Strips {
                waiting: vec![Strip {
                    top,
                    level,
                    nodes: vec![(left, self.square(&corner, level))],
                }],
            }),
            _ => Err(TooLarge::Extent),
        }
    }

    /// The longest runs of live cells, in reading order, counting from `origin`.
    ///
    /// # Errors
    /// As for [`Self::strips`].
    pub fn runs(&self, origin: &Position) -> Result<impl Iterator<Item = Run> + use<>, TooLarge> {
        Ok(self.strips(origin)?.flat_map(Strip::runs))
    }

    /// The live cells, in reading order, counting from `origin`.
    ///
    /// # Errors
    /// As for [`Self::strips`].
    pub fn cells(
        &self,
        origin: &Position,
    ) -> Result<impl Iterator<Item = Coordinates> + use<>, TooLarge> {
        Ok(self.cell_states(origin)?.map(|(at, _)| at))
    }

    /// The same, each with its state.
    ///
    /// # Errors
    /// As for [`Self::strips`].
    pub fn cell_states(
        &self,
        origin: &Position,
    ) -> Result<impl Iterator<Item = (Coordinates, Cell)> + use<>, TooLarge> {
        Ok(self.runs(origin)?.flat_map(|Run { start, length, cell }| {
            (0..length.cast_signed()).map(move |dx| (start + Coordinates::new(dx, 0), cell))
        }))
    }
}

impl Strip {
    /// Each leaf with its top-left cell.
    pub fn leaves(&self) -> impl Iterator<Item = (Coordinates, &Node)> {
        self.nodes.iter().map(|(left, node)| (Coordinates::new(*left, self.top), node))
    }

    /// Each block of live cells with its top-left cell.
    pub fn blocks(&self) -> impl Iterator<Item = (Coordinates, &Block)> {
        self.leaves().map(|(corner, leaf)| (corner, leaf.block()))
    }

    /// Each word that has a live cell, with the place of its first cell, block by block.
    pub fn words(&self) -> impl Iterator<Item = (Coordinates, u64)> {
        self.blocks().flat_map(|(corner, block)| {
            let live = (0..).zip(block).filter(|(_, word)| **word != 0);
            live.map(move |(dy, &word)| (corner + Coordinates::new(0, dy), word))
        })
    }

    fn runs(self) -> impl Iterator<Item = Run> {
        let mut columns: Block = [0; 64];
        for (_, block) in self.blocks() {
            columns.iter_mut().zip(block).for_each(|(all, word)| *all |= word);
        }
        let live_rows = (0..64).filter(move |&row| columns[usize::from(row)] != 0);
        live_rows.flat_map(move |row| self.runs_in(row))
    }

    fn runs_in(&self, row: u8) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (corner, leaf) in self.leaves() {
            let mut word = leaf.block()[usize::from(row)];
            while word != 0 {
                let first = word.trailing_zeros();
                let (mut alike, mut cell) = (word >> first, Cell::ALIVE);
                for index in 1..leaf.plane_count() {
                    let digits = leaf.plane(index)[usize::from(row)] >> first;
                    alike &= if digits & 1 == 1 { digits } else { !digits };
                    cell.0 += u8::from(digits & 1 == 1) << (index - 1);
                }
                let length = alike.trailing_ones();
                word &= u64::MAX.unbounded_shl(first + length);
                let start = corner + Coordinates::new(first.into(), row.into());
                match runs.last_mut() {
                    Some(run)
                        if run.start.x + run.length.cast_signed() == start.x
                            && run.cell == cell =>
                    {
                        run.length += u64::from(length);
                    }
                    _ => runs.push(Run { start, length: length.into(), cell }),
                }
            }
        }
        runs
    }

    fn half(&self, lower: bool) -> Self {
        let (level, first) = (self.level - 1, 2 * usize::from(lower));
        let children = self.nodes.iter().flat_map(|(left, node)| {
            [(*left, &node.children()[first]), (left + (1 << level), &node.children()[first + 1])]
        });
        let nodes =
            children.filter(|(_, node)| !node.is_empty()).map(|(left, node)| (left, node.clone()));
        Self { top: self.top + (i64::from(lower) << level), level, nodes: nodes.collect() }
    }
}

impl Iterator for Strips {
    type Item = Strip;

    fn next(&mut self) -> Option<Strip> {
        loop {
            let strip = self.waiting.pop()?;
            if strip.level == BLOCK_LEVEL {
                return Some(strip);
            }
            let halves = [strip.half(true), strip.half(false)];
            self.waiting.extend(halves.into_iter().filter(|half| !half.nodes.is_empty()));
        }
    }
}

//! Between the bands and a pattern, a few rows at a time, so that no third copy of the cells is held.

use std::ops::Range;

use life_domain::{Block, Bounds, Edges, Halt, Node, Pattern, Position, Size, TooLarge};

use super::Dense;
use super::band::Band;
use crate::kernel::family::WALL;

/// A whole number of blocks.
const ROWS_AT_ONCE: usize = 256;

impl Dense {
    /// Replaces the cells with those of a pattern, from `corner` on.
    pub(super) fn load_at(&mut self, pattern: &Pattern, corner: &Position) -> Result<(), Halt> {
        let (layout, size, kernel) = (self.layout, self.size, self.context.kernel.clone());
        let mut parts: Vec<_> = self.bands.iter_mut().map(|band| (band, Ok(()))).collect();
        self.context.for_each(&mut parts, |(band, outcome)| {
            *outcome = pieces(band.rows()).try_for_each(|rows| {
                let strips = leaves(pattern, corner, size, &rows).map_err(|_| Halt::OutOfMemory)?;
                for plane in 0..kernel.planes() {
                    let into = band.rows_mut(plane, rows.clone()).chunks_mut(64 * layout.stride());
                    strips
                        .iter()
                        .zip(into)
                        .for_each(|(strip, into)| layout.pack(strip, plane, into));
                }
                Ok(())
            });
        });
        parts.into_iter().try_for_each(|(_, outcome)| outcome)?;
        let wraps = self.edges == Edges::Torus;
        if let Some(beside) = kernel.beside_walls().filter(|_| pattern.highest_state().0 == WALL) {
            self.bands.iter_mut().for_each(|band| band.take_walls_as_alive(wraps));
            self.round(&self.context.with_kernel(beside), 1, beside.first_phase());
            self.bands.iter_mut().for_each(Band::keep_alive_as_near_a_wall);
        }
        self.context.for_each(&mut self.bands, |band| band.find_alive(&kernel, wraps));
        Ok(())
    }

    /// The cells, with the top-left one at `corner`.
    pub(super) fn pattern_at(&self, corner: &Position) -> Pattern {
        self.pattern_of(0..self.size.rows()).translated(corner)
    }

    /// The cells of some rows, with the top-left one at the origin.
    pub(super) fn pattern_of(&self, rows: Range<usize>) -> Pattern {
        let (mut leaves, planes) = (Vec::new(), self.context.kernel.planes());
        let mut strip: Vec<Vec<Block>> = vec![Vec::new(); self.size.columns().div_ceil(64)];
        for (row, top) in (0..).zip(rows.clone().step_by(64)) {
            for plane in 0..planes {
                let rows = (top..rows.end).take(64).map(|y| self.band_of(y).stored_row(plane, y));
                self.layout.unpack(&rows.collect::<Vec<_>>(), |index, block| {
                    strip[index].resize(plane, [0; 64]);
                    strip[index].push(*block);
                });
            }
            for (column, blocks) in (0..).zip(&mut strip).filter(|(_, blocks)| !blocks.is_empty()) {
                leaves.push(((column, row), Node::from_planes(blocks.len(), |it| blocks[it])));
                blocks.clear();
            }
        }
        Pattern::from_leaves(leaves)
    }
}

fn pieces(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(ROWS_AT_ONCE).map(move |top| top..rows.end.min(top + ROWS_AT_ONCE))
}

/// The blocks of some rows of the grid at `corner`, by row and column.
fn leaves(
    pattern: &Pattern,
    corner: &Position,
    size: Size,
    rows: &Range<usize>,
) -> Result<Vec<Vec<Node>>, TooLarge> {
    let corner = corner + &Position::new(0, rows.start);
    let piece = pattern.cropped(&Bounds::new(corner.clone(), size.columns(), rows.len()));
    let level = size.columns().max(ROWS_AT_ONCE).next_power_of_two().ilog2();
    let aligned = Pattern::from_tree(piece.square(&corner, level), level, corner.clone());
    let mut leaves = vec![vec![Node::Empty; size.columns().div_ceil(64)]; rows.len().div_ceil(64)];
    for strip in aligned.strips(&corner)? {
        for (at, leaf) in strip.leaves() {
            let [row, column] = [at.y, at.x].map(|cells| usize::try_from(cells / 64).unwrap_or(0));
            leaves[row][column] = leaf.clone();
        }
    }
    Ok(leaves)
}

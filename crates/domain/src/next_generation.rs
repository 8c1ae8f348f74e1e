//! The game itself, written to be read. The engines are fast, and this is what they must equal.

use crate::{Cell, Coordinates, Edges, Grid, Rule};

/// Every cell looks at itself and its neighbours, and all change at once.
///
/// In Conway's rule a live cell with two or three live neighbours survives, a dead cell with
/// exactly three is born, and every other cell is dead.
#[must_use]
pub fn next_generation(grid: &Grid, rule: &Rule, edges: Edges) -> Grid {
    let seen_at = |at: Coordinates| match edges.resolve(at, grid.size()) {
        Some(inside) => grid.cell(inside),
        None => Cell::DEAD,
    };
    let mut next = grid.clone();
    for at in grid.size().coordinates() {
        next.set(at, rule.next_cell(at, seen_at));
    }
    next
}

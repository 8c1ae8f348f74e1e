//! The game itself, written to be read. The engines are fast, and this is what they must equal.

use crate::{Cell, Coordinates, Edges, Grid, Rule};

/// Every cell looks at itself and its neighbours, and all change at once.
///
/// In Conway's rule a live cell with two or three live neighbours survives, a dead cell with
/// exactly three is born, and every other cell is dead.
#[must_use]
pub fn next_generation(grid: &Grid, rule: &Rule, edges: Edges) -> Grid {
    if let Rule::Literal(rule) = rule {
        return rule.next_grid(grid, edges);
    }
    // The grid is centred on the plane, which decides the way that its first triangle points.
    let size = grid.size();
    let is_odd = |side: i64| i64::from(rule.is_counted_from_the_plane() && side / 2 % 2 == 1);
    let offset = Coordinates::new(is_odd(size.width()), is_odd(size.height()));
    let seen_at = |at: Coordinates| match edges.resolve(at - offset, size) {
        Some(inside) => grid.cell(inside),
        None => Cell::DEAD,
    };
    let mut next = grid.clone();
    for at in size.coordinates() {
        next.set(at, rule.next_cell(at + offset, seen_at));
    }
    next
}

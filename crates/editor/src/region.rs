//! The cells that a flood fill reaches.

use life_domain::picture::Tiling;
use life_domain::{Bounds, Cell, Coordinates, Pattern, PatternBuilder, Position, World};

/// About a screen's worth of the smallest cells, which is filled without a noticeable wait.
const MAX_CELLS: u64 = 1 << 22;

/// The cells in the state of `start` that are joined to it by their sides, within a rectangle.
pub fn region_around(
    world: &World,
    start: &Position,
    within: &Bounds,
) -> Result<Pattern, &'static str> {
    let too_large = "that is too large to fill; zoom in, or select a part";
    let on_grid = Pattern::filled(within).cropped(&world.topology.extent(within)).bounds();
    let Some(area) = on_grid.filter(|it| it.contains(&Bounds::between(start, start))) else {
        return Err("point at a cell of the grid to fill from it");
    };
    let size = area.size().filter(|size| size.area() <= MAX_CELLS).ok_or(too_large)?;
    let mut grid =
        world.pattern.cropped(&area).to_grid(&area.corner, size).map_err(|_| too_large)?;
    let offset = start - &area.corner;
    let [x, y] = [offset.x, offset.y].map(|it| i64::try_from(it).unwrap_or(0));
    let (state, tiling) = (world.pattern.cell(start), Tiling::of(world).seen_from(&area.corner));
    let (mut region, mut waiting) = (PatternBuilder::unlimited(), vec![Coordinates::new(x, y)]);
    while let Some(at) = waiting.pop() {
        if size.contains(at) && grid.cell(at) == state {
            grid.set(at, Cell::from(!state.is_alive()));
            region.add_run(at, 1);
            waiting.extend(sides(tiling, at).iter().map(|&(x, y)| at + Coordinates::new(x, y)));
        }
    }
    Ok(region.build().translated(&area.corner))
}

/// The ways to the cells that share a side with one.
fn sides(tiling: Tiling, at: Coordinates) -> &'static [(i64, i64)] {
    match tiling {
        Tiling::Squares => &[(0, -1), (0, 1), (-1, 0), (1, 0)],
        Tiling::Bricks | Tiling::Hexagons => &[(-1, -1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)],
        Tiling::Triangles { is_odd } if is_odd == ((at.x + at.y) % 2 == 1) => {
            &[(0, -1), (-1, 0), (1, 0)]
        }
        Tiling::Triangles { .. } => &[(0, 1), (-1, 0), (1, 0)],
    }
}

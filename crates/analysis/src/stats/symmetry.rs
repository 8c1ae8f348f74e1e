//! The turns and mirrors that leave a shape as it is.

use life_domain::{Coordinates, Lattice};

use life_objects::Cells;

/// Catagolue's name for the symmetry of a shape at the origin. On hexagons it is only the group.
pub fn name(shape: &Cells, lattice: Lattice) -> String {
    let mut kept: Vec<_> = lattice.orientations().collect();
    kept.retain(|&orientation| shape.oriented(orientation) == *shape);
    let mirror = kept.iter().find(|orientation| orientation.mirrors());
    let group = format!("{}{}", if mirror.is_some() { 'D' } else { 'C' }, kept.len());
    if lattice == Lattice::Hexagonal || kept.len() == 1 {
        return group;
    }
    // How many cells touch the centre along each axis.
    let [_, last] = shape.corners().unwrap_or_default();
    let (across, down) = (1 + last.x % 2, 1 + last.y % 2);
    let east = mirror.map(|mirror| mirror.apply(Coordinates::new(1, 0)).x);
    match (kept.len(), east) {
        (2, Some(0)) => format!("{group}_x"),
        (2, Some(1)) => format!("{group}_+{down}"),
        (2, Some(_)) => format!("{group}_+{across}"),
        (4, Some(0)) => format!("{group}_x{}", across * down),
        (4, Some(_)) => format!("{group}_+{}", across * down),
        _ => format!("{group}_{}", across * down),
    }
}

//! A bounded grid, run by an engine that knows only the plane.
//!
//! Cells far from every edge run as they are. Otherwise what lies beyond the edges is drawn in
//! around the grid, as deep as the surface allows, and cut off again that many generations later.

use life_domain::{
    Axis, Bounds, Cell, Coordinates, Edges, Halt, Pattern, Position, Size, Topology,
};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::stepper::Stepper;

/// Copying deeper than this costs more than drawing the seams again.
const MAX_DEPTH: u64 = 1 << 10;

pub struct Seamed {
    plane: Box<dyn Stepper>,
    topology: Topology,
    /// The generations for which the plane's cells are still right.
    valid_for: BigUint,
    /// The cells, while the plane engine has not taken them.
    parked: Option<Pattern>,
}

impl Seamed {
    pub fn new(plane: Box<dyn Stepper>, topology: Topology) -> Self {
        Self { plane, topology, valid_for: BigUint::ZERO, parked: None }
    }

    /// The cells with what they see across the edges, and for how long that is enough.
    fn surrounded(&self, pattern: &Pattern, bounds: &Bounds) -> (Pattern, u64) {
        let clearance = clearance(self.topology, bounds);
        let repeats = self.topology.repeats();
        let shortest =
            [Axis::X, Axis::Y].into_iter().filter_map(|axis| self.topology.length(axis)).min();
        let depth = if repeats { shortest.map_or(0, i64::unsigned_abs).min(MAX_DEPTH) } else { 1 };
        if clearance >= depth {
            return (pattern.clone(), clearance);
        }
        let surrounded = match self.topology {
            _ if repeats => self
                .topology
                .repeated(pattern)
                .cropped(&self.topology.extent(bounds).grown(&depth.into())),
            Topology::Finite { size, edges } if edges != Edges::Dead => {
                pattern.union(&frame(pattern, size, edges))
            }
            _ => pattern.clone(),
        };
        (surrounded, depth)
    }
}

/// The fewest dead cells between a live one and an edge.
pub fn clearance(topology: Topology, bounds: &Bounds) -> u64 {
    let extent = topology.extent(bounds);
    let (before, after) = (&bounds.corner - &extent.corner, &extent.end() - &bounds.end());
    let gaps = [(Axis::X, before.x.min(after.x)), (Axis::Y, before.y.min(after.y))];
    let finite = gaps.into_iter().filter(|(axis, _)| topology.length(*axis).is_some());
    finite.map(|(_, gap)| u64::try_from(gap).unwrap_or(0)).min().unwrap_or(u64::MAX)
}

/// The live cells just outside a grid.
fn frame(pattern: &Pattern, size: Size, edges: Edges) -> Pattern {
    let grid = size.centred();
    let inner_side =
        |side: &BigUint| (BigInt::from(side.clone()) - 2u8).to_biguint().unwrap_or_default();
    let interior = Bounds::new(
        &grid.corner + &Position::new(1, 1),
        inner_side(&grid.width),
        inner_side(&grid.height),
    );
    let border = pattern.without(&Pattern::filled(&interior));
    let border: FxHashMap<Coordinates, Cell> =
        border.cell_states(&grid.corner).into_iter().flatten().collect();
    // A cell appears beside those that it sees across an edge. Corners are not always mutual.
    let outside = |cell: Coordinates| cell.neighbourhood().filter(|&at| !size.contains(at));
    let seen =
        border.keys().flat_map(|&cell| outside(cell)).filter_map(|at| edges.resolve(at, size));
    let corners = [0, size.width() - 1]
        .into_iter()
        .flat_map(|x| [0, size.height() - 1].map(|y| Coordinates::new(x, y)));
    let candidates = seen.chain(corners).flat_map(outside);
    let alive = candidates.filter_map(|at| Some((at, *border.get(&edges.resolve(at, size)?)?)));
    alive.collect::<Pattern>().translated(&grid.corner)
}

impl Stepper for Seamed {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        (self.parked, self.valid_for) = (Some(pattern.clone()), BigUint::ZERO);
        Ok(())
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        if self.valid_for == BigUint::ZERO {
            let pattern = self.pattern();
            let Some(bounds) = pattern.bounds() else { return Ok(most.clone()) };
            let (surrounded, generations) = self.surrounded(&pattern, &bounds);
            self.parked = Some(pattern);
            self.plane.load(&surrounded)?;
            // A power of two is one step of HashLife.
            (self.parked, self.valid_for) = (None, BigUint::from(1u8) << generations.ilog2());
        }
        let done = self.plane.step(most.min(&self.valid_for), odd)?;
        self.valid_for -= &done;
        Ok(done)
    }

    fn pattern(&mut self) -> Pattern {
        let pattern = self.parked.clone().unwrap_or_else(|| self.plane.pattern());
        match pattern.bounds() {
            Some(bounds) if !self.topology.holds(&bounds) => {
                pattern.cropped(&self.topology.extent(&bounds))
            }
            _ => pattern,
        }
    }
}

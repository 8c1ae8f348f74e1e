//! A bounded grid, run by an engine that knows only the plane.
//!
//! Cells far from every edge run as they are. Otherwise what lies beyond the edges is drawn in
//! around the grid, as deep as the surface allows, and cut off again that many generations later.
//! Most edges allow only one generation, so near those a two-state pattern moves to `EdgedTiles`.
//! It does so near any edge if the requests are short.

mod offer;

use std::ops::RangeInclusive;

use life_domain::{
    Axis, Bounds, Cell, Coordinates, Edges, Halt, Pattern, Phase, Position, Size, Summary, Topology,
};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::stepper::{Activity, Leaps, Stepper};
use crate::surface::seen_across_edges;
use crate::tiles::EdgedTiles;
pub use offer::offer;

/// Copying deeper than this costs more than drawing the seams again.
const MAX_DEPTH: u64 = 1 << 10;

/// After a request as short as this the cells are looked at, which copies make dear.
const SHORT_REQUEST: usize = 1 << 6;

/// The generations on tiles before the cells are looked at again. They double while the cells stay.
const STAYS: RangeInclusive<u64> = 1 << 6..=1 << 20;

struct Seamed {
    plane: Box<dyn Stepper>,
    topology: Topology,
    /// The cells that a signal can cross in a generation.
    reach: u64,
    /// Absent if the tiles are not to be used.
    for_tiles: Option<Context>,
    stay: u64,
    holder: Holder,
    /// The generations for which the holder's cells are still right.
    valid_for: BigUint,
}

/// Who has the cells.
enum Holder {
    Nobody(Pattern),
    Plane { has_cells_outside: bool },
    Tiles(Box<EdgedTiles>),
}

impl Seamed {
    fn new(
        plane: Box<dyn Stepper>,
        topology: Topology,
        reach: u64,
        for_tiles: Option<Context>,
    ) -> Self {
        Self {
            plane,
            topology,
            reach,
            for_tiles,
            stay: *STAYS.start(),
            holder: Holder::Nobody(Pattern::default()),
            valid_for: BigUint::ZERO,
        }
    }

    /// Gives the cells to whoever suits them, and returns for how many generations.
    fn hand_over(
        &mut self,
        pattern: &Pattern,
        bounds: &Bounds,
        is_short: bool,
    ) -> Result<u64, Halt> {
        self.holder = Holder::Nobody(pattern.clone());
        let clearance = clearance(self.topology, bounds);
        if let Some(context) = &self.for_tiles
            && clearance < context.thresholds.near_an_edge
            && (is_short || !self.topology.repeats())
        {
            let mut tiles = Box::new(EdgedTiles::new(context, self.topology));
            if self.plane.load(&Pattern::default()).and_then(|()| tiles.load(pattern)).is_ok() {
                self.holder = Holder::Tiles(tiles);
                self.stay = (2 * self.stay).min(*STAYS.end());
                return Ok(self.stay);
            }
            self.for_tiles = None;
        }
        self.stay = *STAYS.start();
        let has_cells_outside = !self.runs_as_it_is(clearance, is_short);
        let margin = if has_cells_outside { depth(self.topology, is_short) } else { clearance };
        if has_cells_outside {
            self.plane.load(&self.surrounded(pattern, bounds, margin))?;
        } else {
            self.plane.load(pattern)?;
        }
        self.holder = Holder::Plane { has_cells_outside };
        Ok(self.one_leap(margin))
    }

    /// The generations for which the plane can keep its cells, if they are still far from the edges.
    fn further_on_the_plane(&mut self, is_short: bool) -> Option<u64> {
        let Holder::Plane { has_cells_outside: false } = self.holder else { return None };
        let clearance = clearance(self.topology, &self.plane.summary().bounds?);
        let near = self.for_tiles.as_ref().map_or(0, |it| it.thresholds.near_an_edge);
        (clearance >= near && self.runs_as_it_is(clearance, is_short))
            .then(|| self.one_leap(clearance))
    }

    /// Copies multiply the cells, so they must buy several times as many generations.
    fn runs_as_it_is(&self, clearance: u64, is_short: bool) -> bool {
        clearance >= depth(self.topology, is_short).div_ceil(8).max(self.reach)
    }

    /// The most generations that HashLife does in one step and that spoil no more than this margin.
    /// Dead edges allow one in any rule.
    fn one_leap(&self, margin: u64) -> u64 {
        1 << (margin / self.reach).max(1).ilog2()
    }

    /// The cells with what they see across the edges.
    fn surrounded(&self, pattern: &Pattern, bounds: &Bounds, depth: u64) -> Pattern {
        match self.topology {
            _ if self.topology.repeats() => {
                self.topology.repeated(pattern, &self.topology.extent(bounds).grown(&depth.into()))
            }
            Topology::Finite { size, edges } if edges != Edges::Dead => {
                pattern.union(&frame(pattern, size, edges))
            }
            _ => pattern.clone(),
        }
    }
}

/// How far beyond the edges cells are drawn in.
fn depth(topology: Topology, is_short: bool) -> u64 {
    let sides = [Axis::X, Axis::Y].into_iter().filter_map(|axis| topology.length(axis));
    let deepest = if is_short { SHORT_REQUEST as u64 } else { MAX_DEPTH };
    if topology.repeats() { sides.map(i64::unsigned_abs).fold(deepest, u64::min) } else { 1 }
}

/// The fewest dead cells between a live one and an edge.
fn clearance(topology: Topology, bounds: &Bounds) -> u64 {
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
    seen_across_edges(&border, size, edges).collect::<Pattern>().translated(&grid.corner)
}

impl Stepper for Seamed {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        (self.holder, self.valid_for) = (Holder::Nobody(pattern.clone()), BigUint::ZERO);
        Ok(())
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if self.valid_for == BigUint::ZERO {
            let is_short = *most < SHORT_REQUEST.into();
            self.valid_for = if let Some(generations) = self.further_on_the_plane(is_short) {
                generations.into()
            } else {
                let pattern = self.pattern();
                let Some(bounds) = pattern.bounds() else { return Ok(most.clone()) };
                self.hand_over(&pattern, &bounds, is_short)?.into()
            };
        }
        let most = most.min(&self.valid_for);
        let done = match &mut self.holder {
            Holder::Tiles(tiles) => {
                let Ok(done) = tiles.step(most, phase) else {
                    // The plane may have an engine that needs less memory.
                    (self.for_tiles, self.valid_for) = (None, BigUint::ZERO);
                    return Ok(BigUint::ZERO);
                };
                done
            }
            _ => self.plane.step(most, phase)?,
        };
        self.valid_for -= &done;
        Ok(done)
    }

    fn pattern(&mut self) -> Pattern {
        let pattern = match &mut self.holder {
            Holder::Nobody(pattern) => pattern.clone(),
            Holder::Plane { .. } => self.plane.pattern(),
            Holder::Tiles(tiles) => tiles.pattern(),
        };
        match pattern.bounds() {
            Some(bounds) if !self.topology.holds(&bounds) => {
                pattern.cropped(&self.topology.extent(&bounds))
            }
            _ => pattern,
        }
    }

    fn activity(&mut self, phase: Phase) -> Activity {
        match &mut self.holder {
            Holder::Nobody(pattern) => Activity::of(pattern),
            Holder::Plane { .. } => self.plane.activity(phase),
            Holder::Tiles(tiles) => tiles.activity(phase),
        }
    }

    fn leaps(&mut self) -> Option<&mut dyn Leaps> {
        self.plane.leaps()
    }

    fn summary(&mut self) -> Summary {
        match &mut self.holder {
            Holder::Plane { has_cells_outside: false } => self.plane.summary(),
            Holder::Tiles(tiles) => tiles.summary(),
            _ => Summary::from(&self.pattern()),
        }
    }
}

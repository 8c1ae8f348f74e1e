//! Any surface, as rectangles: where the cells of a rectangle come from, and who sees them.

use life_domain::{Axis, Cell, Coordinates, Edges, Pattern, Position, Rect, Size, Topology};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

/// Further than any cell gets.
const ENDLESS: i64 = 1 << 62;

/// A finite side starts at zero.
pub struct Surface {
    topology: Topology,
    extent: Rect,
}

impl Surface {
    pub fn new(topology: Topology) -> Self {
        let along = |axis| topology.length(axis).map_or((-ENDLESS, ENDLESS), |length| (0, length));
        let ((left, right), (top, bottom)) = (along(Axis::X), along(Axis::Y));
        Self { topology, extent: Rect { left, top, right, bottom } }
    }

    pub fn extent(&self) -> Rect {
        self.extent
    }

    /// The place that coordinates count from. On an endless side it is near the cells, and even,
    /// which keeps each cell's parity.
    pub fn origin_for(&self, pattern: &Pattern) -> Position {
        let near = pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let start = |axis, near: BigInt| match self.topology.length(axis) {
            Some(length) => BigInt::from(-(length / 2)),
            None => near >> 6 << 6,
        };
        Position { x: start(Axis::X, near.x), y: start(Axis::Y, near.y) }
    }

    /// Where cells can be born, counting the copies of a surface that repeats.
    pub fn open(&self) -> Rect {
        if self.topology.repeats() { Rect::default().grown(ENDLESS) } else { self.extent }
    }

    /// Whether its edges mirror or shear what crosses them, so that only one cell beyond is known.
    pub fn is_twisted(&self) -> bool {
        self.twists().is_some()
    }

    pub fn has_dead_edges(&self) -> bool {
        !self.is_twisted() && !self.topology.repeats()
    }

    /// Where some of these live cells show just outside the edges. One may come several times.
    pub fn seen_beyond_edges(&self, mut cells: Vec<Coordinates>) -> Vec<Coordinates> {
        let is_in = |rect: Rect, at: Coordinates| !rect.within(Rect::square(at, 1)).is_empty();
        cells.retain(|&at| !is_in(self.extent.grown(-1), at));
        if let Some((size, edges)) = self.twists() {
            let border = cells.into_iter().map(|at| (at, Cell::ALIVE)).collect();
            return seen_across_edges(&border, size, edges).map(|(at, _)| at).collect();
        }
        let mut seen = Vec::new();
        self.for_each_source(self.extent.grown(1), |source, by| {
            if by != Coordinates::default() {
                seen.extend(cells.iter().filter(|&&at| is_in(source, at)).map(|&at| at + by));
            }
        });
        seen
    }

    fn twists(&self) -> Option<(Size, Edges)> {
        match self.topology {
            Topology::Finite { edges: Edges::Dead | Edges::Torus, .. } => None,
            Topology::Finite { size, edges } => Some((size, edges)),
            _ => None,
        }
    }

    /// Gives each part of the surface that shows in `rect`, and how far it is moved to there.
    pub fn for_each_source(&self, rect: Rect, mut give: impl FnMut(Rect, Coordinates)) {
        let copies = |axis, start: i64, end: i64| {
            let length = self.topology.length(axis).filter(|_| self.topology.repeats());
            let turns = length.map_or(0..=0, |it| start.div_euclid(it)..=(end - 1).div_euclid(it));
            turns.map(move |turn| turn * length.unwrap_or(0))
        };
        for y in copies(Axis::Y, rect.top, rect.bottom) {
            for x in copies(Axis::X, rect.left, rect.right) {
                let source = rect.moved(Coordinates::new(-x, -y)).within(self.extent);
                if !source.is_empty() {
                    give(source, Coordinates::new(x, y));
                }
            }
        }
        self.for_each_twisted(rect, |outside, source| {
            give(Rect::square(source, 1), outside - source);
        });
    }

    /// Gives rectangles that hold every cell that sees some of `rect` from up to `reach` away.
    pub fn for_each_viewer(&self, rect: Rect, reach: i64, mut give: impl FnMut(Rect)) {
        let around = rect.grown(reach);
        self.for_each_source(around, |source, _| give(source));
        // Seeing is mutual, except at the corners of a twisted grid.
        if self.is_twisted() && around.within(self.extent) != around {
            for y in [0, self.extent.bottom - 1] {
                for x in [0, self.extent.right - 1] {
                    give(Rect::square(Coordinates::new(x, y), 1).grown(1).within(self.extent));
                }
            }
        }
    }

    /// Gives each cell of `rect` that lies just beyond a twisted edge, with the one it stands for.
    fn for_each_twisted(&self, rect: Rect, mut give: impl FnMut(Coordinates, Coordinates)) {
        let Some((size, edges)) = self.twists() else { return };
        let (ring, inside) = (self.extent.grown(1), self.extent);
        let sides = [
            Rect { bottom: inside.top, ..ring },
            Rect { top: inside.bottom, ..ring },
            Rect { left: ring.left, right: inside.left, ..inside },
            Rect { left: inside.right, right: ring.right, ..inside },
        ];
        let sides = sides.into_iter().map(|side| side.within(rect)).filter(|side| !side.is_empty());
        for (outside, _) in sides.flat_map(|side| side.squares(1)) {
            if let Some(source) = edges.resolve(outside, size) {
                give(outside, source);
            }
        }
    }
}

/// The live cells just outside a grid, given those along its edges. One may come several times.
pub fn seen_across_edges(
    border: &FxHashMap<Coordinates, Cell>,
    size: Size,
    edges: Edges,
) -> impl Iterator<Item = (Coordinates, Cell)> {
    // A cell appears beside those that it sees across an edge. Corners are not always mutual.
    let outside =
        move |cell: Coordinates| cell.neighbourhood().filter(move |&at| !size.contains(at));
    let across = move |cell: Coordinates| {
        let sides = [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(x, y)| cell + Coordinates::new(x, y));
        sides.into_iter().filter(move |&at| !size.contains(at))
    };
    let seen = border.keys().flat_map(move |&cell| across(cell));
    let seen = seen.filter_map(move |at| edges.resolve(at, size));
    let corners = [0, size.width() - 1]
        .into_iter()
        .flat_map(move |x| [0, size.height() - 1].map(|y| Coordinates::new(x, y)))
        .filter(|_| !border.is_empty());
    let candidates = seen.flat_map(across).chain(corners.flat_map(outside));
    candidates.filter_map(move |at| Some((at, *border.get(&edges.resolve(at, size)?)?)))
}

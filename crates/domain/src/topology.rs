//! The surface that the cells live on.

mod notation;

pub use notation::GridError;

use num_bigint::BigInt;

use crate::{Axis, Bounds, Coordinates, Pattern, Position, Size};

/// The infinite plane, or one of Golly's bounded grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Topology {
    #[default]
    Plane,
    /// A grid whose top-left cell is (−⌊w/2⌋, −⌊h/2⌋).
    Finite { size: Size, edges: Edges },
    /// `length` cells along `axis`, from −⌊length/2⌋ on, and endless the other way: a tube if it
    /// wraps, and otherwise a strip with dead edges.
    Strip { axis: Axis, length: u32, wraps: bool },
}

/// What lies beyond the edges of a finite grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Edges {
    Dead,
    Torus,
    /// Crossing the edges that run along `axis` moves a cell by `shift` along it.
    ShiftedTorus {
        axis: Axis,
        shift: i32,
    },
    /// Crossing the edges that run along `axis` mirrors that coordinate, and if `shifted` then
    /// takes one from it.
    Klein {
        axis: Axis,
        shifted: bool,
    },
    /// Both pairs of edges mirror.
    CrossSurface,
    /// The top edge joins the left one, and the bottom edge the right one. The grid is square.
    Sphere,
}

impl Edges {
    /// The cell of the grid that stands at `at`, which is at most one cell outside it unless the
    /// edges are dead or a plain torus.
    #[must_use]
    pub fn resolve(self, at: Coordinates, size: Size) -> Option<Coordinates> {
        if size.contains(at) {
            return Some(at);
        }
        let (Coordinates { x, y }, width, height) = (at, size.width(), size.height());
        let (across, down) = (wrapped(x, width).0, wrapped(y, height).0);
        let (x, y) = match self {
            Self::Dead => return None,
            Self::ShiftedTorus { axis: Axis::X, shift } => (x + i64::from(shift) * down, y),
            Self::ShiftedTorus { axis: Axis::Y, shift } => (x, y + i64::from(shift) * across),
            Self::Klein { axis: Axis::X, shifted } if down != 0 => {
                (width - 1 - i64::from(shifted) - x, y)
            }
            Self::Klein { axis: Axis::Y, shifted } if across != 0 => {
                (x, height - 1 - i64::from(shifted) - y)
            }
            Self::Torus | Self::Klein { .. } => (x, y),
            Self::CrossSurface | Self::Sphere if across != 0 && down != 0 => (x - across, y - down),
            Self::CrossSurface if down != 0 => (width - 1 - x, y),
            Self::CrossSurface => (x, height - 1 - y),
            Self::Sphere => (y - down, x - across),
        };
        Some(Coordinates::new(wrapped(x, width).1, wrapped(y, height).1))
    }
}

/// Euclid's quotient and remainder. Places next to a grid, which engines ask for in every
/// generation, need no division.
#[inline]
fn wrapped(place: i64, length: i64) -> (i64, i64) {
    match place {
        -1 => (-1, length - 1),
        0.. if place < length => (0, place),
        _ if place == length => (1, 0),
        _ => (place.div_euclid(length), place.rem_euclid(length)),
    }
}

impl Topology {
    #[must_use]
    pub fn torus(size: Size) -> Self {
        Self::Finite { size, edges: Edges::Torus }
    }

    /// A grid with dead edges.
    #[must_use]
    pub fn bounded(size: Size) -> Self {
        Self::Finite { size, edges: Edges::Dead }
    }

    /// The size, if both sides are finite.
    #[must_use]
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Finite { size, .. } => Some(size),
            _ => None,
        }
    }

    /// How many cells the surface has along an axis, unless it is endless that way.
    #[must_use]
    pub fn length(self, along: Axis) -> Option<i64> {
        match (self, along) {
            (Self::Finite { size, .. }, Axis::X) => Some(size.width()),
            (Self::Finite { size, .. }, Axis::Y) => Some(size.height()),
            (Self::Strip { axis, length, .. }, _) if axis == along => Some(length.into()),
            _ => None,
        }
    }

    /// The surface as a rectangle. Where it is endless, it reaches as far as `reach` does.
    #[must_use]
    pub fn extent(self, reach: &Bounds) -> Bounds {
        let along = |axis, start: &BigInt, length: &num_bigint::BigUint| match self.length(axis) {
            Some(length) => (BigInt::from(-(length / 2)), length.unsigned_abs().into()),
            None => (start.clone(), length.clone()),
        };
        let (left, width) = along(Axis::X, &reach.corner.x, &reach.width);
        let (top, height) = along(Axis::Y, &reach.corner.y, &reach.height);
        Bounds::new(Position::new(left, top), width, height)
    }

    /// Whether it is a plain torus or tube: the plane, tiled with copies.
    #[must_use]
    pub fn repeats(self) -> bool {
        matches!(self, Self::Finite { edges: Edges::Torus, .. } | Self::Strip { wraps: true, .. })
    }

    /// What lies within a rectangle of the cells, and of a copy of them beyond each edge.
    #[must_use]
    pub fn repeated(self, pattern: &Pattern, within: &Bounds) -> Pattern {
        let shifts =
            |axis| self.length(axis).into_iter().flat_map(|length| [-length, length]).chain([0]);
        let all = shifts(Axis::X).flat_map(|x| shifts(Axis::Y).map(move |y| Position::new(x, y)));
        // A whole copy that is moved takes as much memory again, so each is cut first.
        all.fold(Pattern::default(), |copies, by| {
            let source = Bounds { corner: &within.corner - &by, ..within.clone() };
            copies.union(&pattern.cropped(&source).translated(&by))
        })
    }

    /// Whether every cell of the rectangle is on the surface.
    #[must_use]
    pub fn holds(self, bounds: &Bounds) -> bool {
        self.extent(bounds).contains(bounds)
    }
}

//! The shapes that cells are drawn in, and where they lie among pixels.
//!
//! A place on the lattice is a pair of fractions, and the cell (x, y) has its middle half a cell on
//! from (x, y) each way. Drawn, a cell is one unit to the right of the one before it in its row.
#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "a view has some thousands of tiles a side at most"
)]

use num_bigint::BigUint;

use crate::{Bounds, Lattice, Position, World};

const ROOT_OF_3: f32 = 1.732_050_8;

/// Pixels. Smaller tiles have no shape to see, and may stand for many cells.
const LEAST_SHAPED_TILE: f32 = 2.0;

/// Across and down.
pub type Place = [f32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Tiling {
    #[default]
    Squares,
    /// Squares whose rows are each half a cell further left, which is as near as text gets to hexagons.
    Bricks,
    Hexagons,
    /// The one at the origin points down, unless it is odd.
    Triangles {
        is_odd: bool,
    },
}

impl Tiling {
    #[must_use]
    pub fn of(world: &World) -> Self {
        match world.rule.lattice() {
            Lattice::Square | Lattice::Blocks => Self::Squares,
            Lattice::Hexagonal => Self::Hexagons,
            Lattice::Triangular => Self::Triangles { is_odd: false }
                .seen_from(&world.rule.lattice_origin(world.topology)),
        }
    }

    /// The same cells, counted from another.
    #[must_use]
    pub fn seen_from(self, origin: &Position) -> Self {
        match self {
            Self::Triangles { is_odd } => {
                Self::Triangles { is_odd: is_odd ^ origin.x.bit(0) ^ origin.y.bit(0) }
            }
            _ => self,
        }
    }

    /// Whether each row starts half a cell to the left of the one above.
    #[must_use]
    pub fn slants(self) -> bool {
        matches!(self, Self::Bricks | Self::Hexagons)
    }

    #[must_use]
    pub fn row_height(self) -> f32 {
        match self {
            Self::Squares | Self::Bricks => 1.0,
            Self::Hexagons => ROOT_OF_3 / 2.0,
            Self::Triangles { .. } => ROOT_OF_3,
        }
    }

    #[must_use]
    pub fn drawn(self, [x, y]: Place) -> Place {
        [if self.slants() { x - y / 2.0 } else { x }, y * self.row_height()]
    }

    /// The reverse of [`drawn`](Self::drawn).
    #[must_use]
    pub fn on_the_lattice(self, [x, y]: Place) -> Place {
        let y = y / self.row_height();
        [if self.slants() { x + y / 2.0 } else { x }, y]
    }

    /// The width and height that a rectangle of cells takes when it is drawn.
    #[must_use]
    pub fn drawn_sides(self, bounds: &Bounds) -> [BigUint; 2] {
        let Bounds { width, height, .. } = bounds;
        let thousandths = (self.row_height() * 1000.0).ceil() as u32;
        match self {
            Self::Squares => [width.clone(), height.clone()],
            _ => [
                width + height / 2u8 * u8::from(self.slants()) + 1u8,
                height * thousandths / 1000u16 + 1u8,
            ],
        }
    }

    /// The cell that has a place in it, in whole numbers.
    #[must_use]
    pub fn cell_at(self, [x, y]: Place) -> Place {
        let (column, row) = (x.floor(), y.floor());
        match self {
            Self::Squares => [column, row],
            Self::Bricks => [(x - (y - row) / 2.0).floor(), row],
            Self::Hexagons => {
                let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
                let distance = |cell: &Place| {
                    let [across, down] = self.drawn([x - 0.5 - cell[0], y - 0.5 - cell[1]]);
                    across * across + down * down
                };
                let others = [[left + 1.0, top], [left, top + 1.0], [left + 1.0, top + 1.0]];
                others.into_iter().fold([left, top], |best, it| {
                    if distance(&it) < distance(&best) { it } else { best }
                })
            }
            Self::Triangles { .. } => {
                let half_width =
                    if self.points_down([column, row]) { row + 1.0 - y } else { y - row };
                let aside = x - column - 0.5;
                [if aside.abs() <= half_width { column } else { column + aside.signum() }, row]
            }
        }
    }

    fn points_down(self, [x, y]: Place) -> bool {
        ((x + y) as i64 % 2 != 0) == (self == Self::Triangles { is_odd: true })
    }

    /// The corners of a cell, clockwise.
    #[must_use]
    pub fn outline(self, [x, y]: Place) -> impl ExactSizeIterator<Item = Place> {
        let sixths: &[[f32; 2]] = match self {
            Self::Squares => &[[0., 0.], [6., 0.], [6., 6.], [0., 6.]],
            Self::Bricks => &[[0., 0.], [6., 0.], [9., 6.], [3., 6.]],
            Self::Hexagons => &[[1., -1.], [5., 1.], [7., 5.], [5., 7.], [1., 5.], [-1., 1.]],
            Self::Triangles { .. } if self.points_down([x, y]) => &[[-3., 0.], [9., 0.], [3., 6.]],
            Self::Triangles { .. } => &[[3., 0.], [9., 6.], [-3., 6.]],
        };
        sixths.iter().map(move |[across, down]| [x + across / 6.0, y + down / 6.0])
    }
}

/// Where some rows of tiles lie in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Placement {
    /// As seen from the first tile.
    pub tiling: Tiling,
    /// The pixel at which the lattice has its origin.
    pub corner: Place,
    /// The pixels from one tile of a row to the next.
    pub side: f32,
}

impl Placement {
    /// The tiles that cover a view of so many pixels: the first of them, and their columns and rows.
    #[must_use]
    pub fn covering(self, [width, height]: Place) -> (Position, [usize; 2]) {
        let corners =
            [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|it| self.place_at(it));
        let overhang = f32::from(u8::from(self.tiling != Tiling::Squares));
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let extreme = |pick: fn(f32, f32) -> f32| {
                corners.iter().map(|it| it[axis]).fold(corners[0][axis], pick)
            };
            let first = extreme(f32::min).floor() - overhang;
            (first as i64, ((extreme(f32::max).ceil() + overhang - first) as usize).max(1))
        });
        (Position::new(left, top), [columns, rows])
    }

    /// The same tiles, counted from one that is in or near the view.
    #[must_use]
    pub fn seen_from(self, first: &Position) -> Self {
        let corner =
            self.pixel_of([&first.x, &first.y].map(|it| i32::try_from(it).unwrap_or(0) as f32));
        Self { tiling: self.tiling.seen_from(first), corner, ..self }
    }

    #[must_use]
    pub fn pixel_of(self, place: Place) -> Place {
        let [x, y] = self.tiling.drawn(place);
        [self.corner[0] + x * self.side, self.corner[1] + y * self.side]
    }

    /// The reverse of [`pixel_of`](Self::pixel_of).
    #[must_use]
    pub fn place_at(self, [x, y]: Place) -> Place {
        self.tiling
            .on_the_lattice([(x - self.corner[0]) / self.side, (y - self.corner[1]) / self.side])
    }

    /// The column and row of the tile that has a pixel in it.
    #[must_use]
    pub fn tile_at(self, pixel: Place) -> [i32; 2] {
        let shapes = if self.side < LEAST_SHAPED_TILE { Tiling::Squares } else { self.tiling };
        shapes.cell_at(self.place_at(pixel)).map(|it| it as i32)
    }

    /// That tile's number in reading order, among rows of so many.
    #[must_use]
    pub fn index_at(self, pixel: Place, columns: usize) -> Option<usize> {
        let [x, y] = self.tile_at(pixel).map(|it| usize::try_from(it).ok());
        Some(y? * columns + x.filter(|&x| x < columns)?)
    }

    /// The pixels at the corners of the tile with such a number.
    #[must_use]
    pub fn outline(self, index: usize, columns: usize) -> impl ExactSizeIterator<Item = Place> {
        let tile = [index % columns, index / columns].map(|it| it as f32);
        self.tiling.outline(tile).map(move |it| self.pixel_of(it))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: [Tiling; 5] = [
        Tiling::Squares,
        Tiling::Bricks,
        Tiling::Hexagons,
        Tiling::Triangles { is_odd: false },
        Tiling::Triangles { is_odd: true },
    ];

    #[test]
    fn a_tile_has_the_pixels_within_its_outline_and_its_sides_are_equal() {
        for (tiling, index) in ALL.into_iter().flat_map(|it| [0, 6, 7, 13].map(|index| (it, index)))
        {
            let placement = Placement { tiling, corner: [-3.5, 7.0], side: 20.0 };
            let corners: Vec<_> = placement.outline(index, 5).collect();
            let middle = [0, 1]
                .map(|it| corners.iter().map(|at| at[it]).sum::<f32>() / corners.len() as f32);
            let length = |one: Place, other: Place| (one[0] - other[0]).hypot(one[1] - other[1]);
            for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let towards =
                    |share: f32| [0, 1].map(|it| middle[it] + (corner[it] - middle[it]) * share);
                assert_eq!(placement.index_at(towards(0.95), 5), Some(index), "{tiling:?}");
                assert_ne!(placement.index_at(towards(1.05), 5), Some(index), "{tiling:?}");
                assert!(
                    (length(corner, next) - length(corners[0], corners[1])).abs() < 0.01,
                    "{tiling:?}"
                );
            }
        }
    }

    #[test]
    fn the_tiles_that_cover_a_view_have_all_its_pixels() {
        for tiling in ALL {
            let placement = Placement { tiling, corner: [-3.5, 7.0], side: 9.0 };
            let (first, [columns, rows]) = placement.covering([100.0, 60.0]);
            for pixel in (0..6000).map(|it| [(it % 100) as f32 + 0.5, (it / 100) as f32 + 0.5]) {
                let index = placement.seen_from(&first).index_at(pixel, columns);
                assert!(index.is_some_and(|it| it < columns * rows), "{tiling:?} {pixel:?}");
            }
        }
    }
}

//! The strip of cells in which a ship is sought, and the one sequence that holds all its rows.
//!
//! A ship that moves up `rise` cells in `period` generations has in generation t + `period` the
//! rows that it had `rise` lower in generation t. So row y of generation t is given the index
//! y × `period` + t × `rise`, and rows that tie are put in the order of their generations. The row
//! below any row is then `period` further on, and its next generation about `rise` further on.
//! This is David Eppstein's order, from "Searching for Spaceships".

use life_domain::Coordinates;
use num_integer::Integer;

use super::{ShipSymmetry, Speed};

/// The free cells of a row, with the leftmost in the lowest bit. A mirrored strip has only its
/// right half.
pub type Row = u64;

/// What is left of a row's word, after the margins that its neighbours need.
pub const MAX_COLUMNS: usize = 54;

/// What stands to the left of the free cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Dead,
    /// Their mirror image, about the first of them.
    Odd,
    Even,
    /// A dead column, and then their mirror image.
    Gutter,
}

/// A mirror along a diagonal strip, which turns rows into columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reflection {
    /// The image is this many generations later.
    pub delay: i64,
    /// Where the image of the origin lies.
    pub origin: Coordinates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub speed: Speed,
    pub columns: usize,
    pub edge: Edge,
    /// Whether only half a period is held, after which the rows come back mirrored.
    pub glides: bool,
    pub reflection: Option<Reflection>,
    /// Cells that stay dead.
    pub gutter: Row,
}

/// Where a row is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub index: i64,
    pub is_mirrored: bool,
}

/// Sizes here are small, and no cast loses anything.
pub fn signed(number: usize) -> i64 {
    number.cast_signed() as i64
}

impl Strip {
    /// The strips that hold every ship of a width and symmetry between them. None does, if the
    /// speed cannot have that symmetry.
    pub fn all(speed: Speed, width: usize, symmetry: ShipSymmetry) -> Vec<Self> {
        let (edge, glides, reflection, gutter) = (Edge::Dead, false, None, 0);
        let plain = Self { speed, columns: width, edge, glides, reflection, gutter };
        // A glide's axis may run through cells or between them.
        let widths = [width - 1, width].into_iter().filter(|&columns| columns > 0);
        let halves = speed.period.is_even();
        match symmetry {
            ShipSymmetry::None => vec![plain],
            ShipSymmetry::Odd if speed.is_orthogonal() => vec![Self { edge: Edge::Odd, ..plain }],
            ShipSymmetry::Even if speed.is_orthogonal() => vec![Self { edge: Edge::Even, ..plain }],
            ShipSymmetry::Gutter if speed.is_orthogonal() => {
                vec![Self { edge: Edge::Gutter, ..plain }]
            }
            ShipSymmetry::Glide if speed.is_orthogonal() && halves && speed.up.is_even() => {
                widths.map(|columns| Self { columns, glides: true, ..plain }).collect()
            }
            ShipSymmetry::Odd if speed.is_diagonal() => vec![plain.reflected(2 * width - 1, false)],
            ShipSymmetry::Gutter if speed.is_diagonal() => {
                let gutter = 1 << width.min(MAX_COLUMNS);
                vec![Self { gutter, ..plain.reflected(2 * width + 1, false) }]
            }
            ShipSymmetry::Glide if speed.is_diagonal() && halves => {
                let columns = width - usize::from((width + speed.up).is_even());
                vec![plain.reflected(columns.max(1 + speed.up % 2), true)]
            }
            _ => Vec::new(),
        }
    }

    fn reflected(self, columns: usize, glides: bool) -> Self {
        let (delay, along) = if glides { (self.speed.period / 2, self.speed.up) } else { (0, 0) };
        let (across, along) = (signed(columns - 1), signed(along));
        let origin = Coordinates::new((across - along) / 2, (-across - along) / 2);
        Self { columns, reflection: Some(Reflection { delay: signed(delay), origin }), ..self }
    }

    /// The generations that are held.
    pub fn period(&self) -> usize {
        self.speed.period >> u8::from(self.glides)
    }

    pub fn rise(&self) -> usize {
        self.speed.up >> u8::from(self.glides)
    }

    /// After this many rows the strip's edge has the same shape again.
    pub fn stair(&self) -> usize {
        self.speed.up / self.speed.up.gcd(&self.speed.left)
    }

    /// The column of a row's first free cell.
    pub fn left(&self, y: i64) -> i64 {
        (y * signed(self.speed.left)).div_euclid(signed(self.speed.up))
    }

    pub fn place(&self, generation: i64, y: i64) -> Place {
        let (period, rise) = (signed(self.period()), signed(self.rise()));
        let (laps, generation) = generation.div_mod_floor(&period);
        let tie = generation * period.gcd(&rise) / period;
        let index = (y + laps * rise) * period + generation * rise + tie;
        Place { index, is_mirrored: self.glides && laps.is_odd() }
    }

    /// The generation and the y of the row at an index.
    pub fn row_at(&self, index: i64) -> (i64, i64) {
        let period = signed(self.period());
        let start = |generation| self.place(generation, 0).index;
        let generation = (0..period).find(|&it| (index - start(it)) % period == 0).unwrap_or(0);
        (generation, (index - start(generation)) / period)
    }

    pub fn full_row(&self) -> Row {
        (1 << self.columns) - 1
    }

    #[inline]
    pub fn mirror(&self, row: Row) -> Row {
        row.reverse_bits() >> (Row::BITS as usize - self.columns)
    }

    #[inline]
    pub fn mirror_if(&self, is_mirrored: bool, row: Row) -> Row {
        if is_mirrored { self.mirror(row) } else { row }
    }

    /// The x of the cell at a bit of a row, and of its mirror image.
    pub fn columns_of(&self, bit: usize, y: i64) -> [i64; 2] {
        let x = self.left(y) + signed(bit);
        match self.edge {
            Edge::Dead => [x, x],
            Edge::Odd => [x, -x],
            Edge::Even => [x, -1 - x],
            Edge::Gutter => [x, -2 - x],
        }
    }

    /// The live cells of generation 0, from the rows that start at index 0.
    pub fn cells(&self, rows: &[Row]) -> Vec<Coordinates> {
        let in_row = |y| {
            let index = usize::try_from(self.place(0, y).index).ok();
            let row = index.and_then(|index| rows.get(index)).copied().unwrap_or(0);
            let bits = (0..self.columns).filter(move |bit| row >> bit & 1 == 1);
            bits.flat_map(move |bit| self.columns_of(bit, y)).map(move |x| Coordinates::new(x, y))
        };
        (0..=signed(rows.len() / self.period())).flat_map(in_row).collect()
    }
}

//! One tile's cells, laid out as the kernel's square so that a sweep has nothing to shuffle.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};

use super::STRIDE;
use crate::bits::set_bits;
use crate::kernel::square::Square;
use crate::vectors::vectorized;

pub type TileId = u32;

/// Stands for every tile that does not exist. It is always empty, and never awake.
pub const ABSENT: TileId = 0;

/// The cells along a tile's side.
pub const SIDE: usize = 24;

/// The bits of a row that are the tile's own cells. The rest are left for the neighbours'.
pub const INTERIOR: u32 = ((1 << SIDE) - 1) << STRIDE;

/// The lanes of a tile's top and bottom rows. The two beyond them are left for the neighbours'.
pub const TOP: usize = 1;
pub const BOTTOM: usize = 6;

/// Where each quarter of the square is stored, and also which is stored in each place.
const QUARTERS: [usize; 4] = [0, 2, 1, 3];

/// Two cache lines. The margin of the square is dead.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Tile(pub [[u32; 8]; 4]);

/// A tile in each generation of a sweep, from the one that it starts with.
pub type Generations = [Tile; STRIDE];

impl Tile {
    pub const DEAD: Self = Self([[0; 8]; 4]);

    pub fn row(&self, y: usize) -> u32 {
        self.0[QUARTERS[y % 4]][TOP + y / 4]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[QUARTERS[y % 4]][TOP + y / 4]
    }

    /// The rows that have a live cell, each with its number, in no particular order.
    #[inline]
    pub fn live_rows(&self) -> impl Iterator<Item = (usize, u32)> {
        let words = self.0.as_flattened();
        let dead = vectorized!(simd => {
            let [even, odd] = self.square(simd);
            even.simd_eq(0).to_bitmask() | odd.simd_eq(0).to_bitmask() << 16
        });
        let live = dead ^ u64::from(u32::MAX);
        set_bits(live).map(|word| (4 * (word % 8 - TOP) + QUARTERS[word / 8], words[word]))
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |all, row| all | row) != 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        bytemuck::cast::<_, [u64; 16]>(self.0).iter().map(|rows| rows.count_ones()).sum()
    }

    /// Adds its population to some counts, whose sum is left for later as it is the slow part.
    #[inline(always)]
    pub fn add_counts(&self, counts: &mut [usize; 16]) {
        for (count, rows) in counts.iter_mut().zip(bytemuck::cast::<_, [u64; 16]>(self.0)) {
            *count += rows.count_ones() as usize;
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        let rows = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        rows.for_each(|(row, other)| *row |= other);
    }

    pub fn keep_only(&mut self, kept: &Self) {
        let rows = self.0.as_flattened_mut().iter_mut().zip(kept.0.as_flattened());
        rows.for_each(|(row, kept)| *row &= kept);
    }

    #[inline(always)]
    pub fn square<S: Simd>(&self, simd: S) -> Square<S> {
        let (even, odd) = self.0.as_flattened().split_at(16);
        [u32x16::from_slice(simd, even), u32x16::from_slice(simd, odd)]
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, square: Square<S>) {
        let (even, odd) = self.0.as_flattened_mut().split_at_mut(16);
        square[0].store_slice(even);
        square[1].store_slice(odd);
    }
}

/// The neighbours column by column, so that the opposite of direction d is 7 − d.
pub const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Which tiles have some of a tile's cells in their square.
#[derive(Clone, Copy, Default)]
pub struct Affected {
    pub itself: bool,
    /// A bit for each of the [`DIRECTIONS`].
    pub neighbours: u8,
}

/// For each set of lanes, a bit each for whether it has the top one, any, and the bottom one.
static COLUMN: [u8; 256] = {
    let (mut column, mut lanes) = ([0; 256], 1u8);
    while lanes != 0 {
        column[lanes as usize] = lanes >> TOP & 1 | 0b010 | (lanes >> BOTTOM & 1) << 2;
        lanes = lanes.wrapping_add(1);
    }
    column
};

impl Affected {
    pub const ALL: Self = Self { itself: true, neighbours: u8::MAX };

    #[inline(always)]
    pub fn of<S: Simd>([even, odd]: Square<S>) -> Self {
        const WEST: u32 = ((1 << STRIDE) - 1) << STRIDE;
        const EAST: u32 = ((1 << STRIDE) - 1) << SIDE;
        let (upper, lower) = (even | odd).split();
        let cells = upper | lower;
        let (west, middle, east) = (column(cells & WEST), column(cells), column(cells & EAST));
        let neighbours = west | (middle & 1) << 3 | middle >> 2 << 4 | east << 5;
        Self { itself: middle != 0, neighbours }
    }
}

#[inline(always)]
fn column<S: Simd>(cells: u32x8<S>) -> u8 {
    COLUMN[usize::from(!cells.simd_eq(0).to_bitmask().to_le_bytes()[0])]
}

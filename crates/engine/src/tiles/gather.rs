//! A tile's square, put together from the tile and its neighbours.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};

use super::map::Neighbours;
use super::tile::{BOTTOM, INTERIOR, TOP, Tile};
use crate::kernel::is_one_instruction;
use crate::kernel::square::Square;

/// The cells of either half of a square that are the tile's own.
#[inline(always)]
pub fn interior<S: Simd>(simd: S) -> u32x16<S> {
    let mut lanes = [0; 8];
    lanes[TOP..=BOTTOM].fill(INTERIOR);
    let quarter = u32x8::load_array(simd, lanes);
    quarter.combine(quarter)
}

/// The tile with four cells of its neighbours on every side.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, tiles: &[Tile], tile: &Tile, neighbours: &Neighbours) -> Square<S> {
    let at = |direction: usize| &tiles[neighbours[direction] as usize];
    let columns = [[at(0), at(1), at(2)], [at(3), tile, at(4)], [at(5), at(6), at(7)]];
    if const { is_one_instruction::<S>() } {
        return [gather_half(simd, columns, 0), gather_half(simd, columns, 1)];
    }
    [
        gather_quarter(simd, columns, 0).combine(gather_quarter(simd, columns, 1)),
        gather_quarter(simd, columns, 2).combine(gather_quarter(simd, columns, 3)),
    ]
}

/// Three tiles from north to south, for each of three from west to east.
type Columns<'a> = [[&'a Tile; 3]; 3];

#[inline(always)]
fn gather_half<S: Simd>(simd: S, [west, middle, east]: Columns, half: usize) -> u32x16<S> {
    stacked_half(simd, west, half) >> 24
        | stacked_half(simd, middle, half)
        | stacked_half(simd, east, half) << 24
}

/// One half of a tile, with the rows that the tiles above and below it add.
#[inline(always)]
fn stacked_half<S: Simd>(simd: S, [above, tile, below]: [&Tile; 3], half: usize) -> u32x16<S> {
    let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    let lanes = lanes.combine(lanes);
    let (above, below) = (above.square(simd)[half], below.square(simd)[half]);
    let (above, below) = (above.slide::<BOTTOM>(above), below.slide::<{ 16 - (7 - TOP) }>(below));
    lanes.simd_eq(0).select(above, lanes.simd_eq(7).select(below, tile.square(simd)[half]))
}

#[inline(always)]
fn gather_quarter<S: Simd>(simd: S, [west, middle, east]: Columns, index: usize) -> u32x8<S> {
    stacked(simd, west, index) >> 24
        | stacked(simd, middle, index)
        | stacked(simd, east, index) << 24
}

/// The same for one quarter.
#[inline(always)]
fn stacked<S: Simd>(simd: S, [above, tile, below]: [&Tile; 3], index: usize) -> u32x8<S> {
    let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    let (above, below) =
        (u32x8::splat(simd, above.0[index][BOTTOM]), u32x8::splat(simd, below.0[index][TOP]));
    let own = u32x8::load_array_ref(simd, &tile.0[index]);
    lanes.simd_eq(0).select(above, lanes.simd_eq(7).select(below, own))
}

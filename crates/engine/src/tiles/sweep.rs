//! The next state of each awake tile. Tiles are only read here, so threads can share them.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::map::{INTERIOR, SIDE, Tile, TileId, facing};
use crate::kernel::square::{self, Square};
use crate::kernel::{Job, Logic};

#[derive(Clone, Copy, Default)]
pub struct Update {
    pub rows: [u32; SIDE],
    pub changed: bool,
    /// The directions whose neighbours see the change.
    pub facing: u8,
}

pub struct Sweep<'a> {
    pub tiles: &'a [Tile],
    pub awake: &'a [TileId],
    pub updates: &'a mut [Update],
    pub generations: usize,
    pub odd: bool,
}

impl Job for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let mut circuit = logic.wire::<S, u32x8<S>>(simd);
        for (&id, update) in self.awake.iter().zip(self.updates) {
            let tile = &self.tiles[id as usize];
            let square = gather(simd, self.tiles, tile);
            scatter(
                simd,
                square::advance(&mut circuit, square, self.generations, self.odd),
                tile,
                update,
            );
        }
    }
}

/// The tile with four cells of its neighbours on every side.
#[inline(always)]
fn gather<S: Simd>(simd: S, tiles: &[Tile], tile: &Tile) -> Square<S> {
    let around = |direction: usize| &tiles[tile.neighbours[direction] as usize];
    let middle = [around(3), tile, around(4)];
    let mut rows = [[0; 16]; 2];
    let quads = rows.as_flattened_mut().as_chunks_mut::<4>().0;
    quads[0] = joined(simd, [around(0), around(1), around(2)], SIDE - 4);
    for (index, quad) in quads[1..7].iter_mut().enumerate() {
        *quad = joined(simd, middle, 4 * index);
    }
    quads[7] = joined(simd, [around(5), around(6), around(7)], 0);
    let (upper, lower) =
        (simd.load_four_interleaved_u32x4(&rows[0]), simd.load_four_interleaved_u32x4(&rows[1]));
    [
        upper[0].combine(lower[0]),
        upper[1].combine(lower[1]),
        upper[2].combine(lower[2]),
        upper[3].combine(lower[3]),
    ]
}

/// Four rows of a tile, with the cells that its neighbours to the west and east add to them.
#[inline(always)]
fn joined<S: Simd>(simd: S, [west, centre, east]: [&Tile; 3], first: usize) -> [u32; 4] {
    *(quad(simd, &west.rows, first) >> 24
        | quad(simd, &centre.rows, first)
        | quad(simd, &east.rows, first) << 24)
}

#[inline(always)]
fn quad<S: Simd>(simd: S, rows: &[u32], first: usize) -> u32x4<S> {
    u32x4::from_slice(simd, &rows[first..first + 4])
}

#[inline(always)]
fn scatter<S: Simd>(simd: S, [a, b, c, d]: Square<S>, old: &Tile, update: &mut Update) {
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let mut rows = [[0; 16]; 2];
    simd.store_four_interleaved_u32x4([a.0, b.0, c.0, d.0], &mut rows[0]);
    simd.store_four_interleaved_u32x4([a.1, b.1, c.1, d.1], &mut rows[1]);
    let mut changes = [u32x4::splat(simd, 0); SIDE / 4];
    for (index, change) in changes.iter_mut().enumerate() {
        let new = quad(simd, rows.as_flattened(), 4 * index + 4) & INTERIOR;
        new.store_slice(&mut update.rows[4 * index..][..4]);
        *change = new ^ quad(simd, &old.rows, 4 * index);
    }
    let [top, .., bottom] = changes;
    let all = overlaid(top | changes[1] | changes[2] | changes[3] | changes[4] | bottom);
    update.changed = all != 0;
    update.facing = facing(overlaid(top), all, overlaid(bottom));
}

#[inline(always)]
fn overlaid<S: Simd>(rows: u32x4<S>) -> u32 {
    let halves = rows | rows.slide::<2>(rows);
    (halves | halves.slide::<1>(halves))[0]
}

//! The next state of each awake tile. All are computed before any is stored, so threads can
//! share the tiles.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8, u32x16};

use super::STRIDE;
use super::map::{Neighbours, TileMap};
use super::tile::{Affected, BOTTOM, INTERIOR, TOP, Tile, TileId};
use crate::context::Context;
use crate::kernel::square::{self, Square};
use crate::kernel::{Job, Logic, is_one_instruction};
use crate::prefetch::prefetch;

/// More tiles than this do not stay in a core's own cache.
const CACHED_TILES: usize = 2048;

/// A tile's population in each generation of a sweep, from the one that it starts with.
pub type Counts = [u32; STRIDE];

/// A sweep's results, for each awake tile.
#[derive(Default)]
pub struct Sweeper {
    results: Vec<Tile>,
    changes: Vec<Affected>,
    counts: Vec<Counts>,
}

impl Sweeper {
    /// Advances the awake tiles, and leaves awake those that see a change.
    pub fn sweep(&mut self, context: &Context, map: &mut TileMap, generations: usize, odd: bool) {
        let (tiles, neighbours, awake) = (map.tiles(), map.neighbours(), map.awake());
        let count = awake.len();
        self.make_room(count);
        let (results, changes) = (&mut self.results[..count], &mut self.changes[..count]);
        let compute = |awake, results: &mut [Tile], changes: &mut [Affected]| {
            let sweep = Sweep { tiles, neighbours, awake, results, changes, generations, odd };
            context.kernel.run(sweep);
        };
        let shares = context.threads.min(count / context.thresholds.min_tile_share);
        if shares > 1 {
            let share = count.div_ceil(shares);
            let parts = awake.chunks(share).zip(results.chunks_mut(share));
            let mut parts: Vec<_> = parts.zip(changes.chunks_mut(share)).collect();
            context.for_each(&mut parts, |((awake, results), changes)| {
                compute(awake, results, changes);
            });
            store_shares(context, map, results, share);
            dispatch!(context.kernel.level(), simd => map.wake_only(simd, changes));
        } else {
            compute(awake, results, changes);
            store_and_wake(context, map, results, changes);
        }
    }

    /// A whole sweep on one thread, which gives `record` the counts of each awake tile.
    pub fn sweep_counting(
        &mut self,
        context: &Context,
        map: &mut TileMap,
        odd: bool,
        mut record: impl FnMut(TileId, Counts),
    ) {
        let (tiles, neighbours, awake) = (map.tiles(), map.neighbours(), map.awake());
        let count = awake.len();
        self.make_room(count);
        self.counts.resize(count, Counts::default());
        let (results, changes) = (&mut self.results[..count], &mut self.changes[..count]);
        let sweep = Sweep { tiles, neighbours, awake, results, changes, generations: STRIDE, odd };
        context.kernel.run(CountingSweep(sweep, &mut self.counts));
        awake.iter().zip(&self.counts).for_each(|(&id, &counts)| record(id, counts));
        store_and_wake(context, map, results, changes);
    }

    fn make_room(&mut self, count: usize) {
        if self.results.len() < count {
            self.results.resize(count, Tile::default());
            self.changes.resize(count, Affected::default());
        }
    }
}

fn store_and_wake(context: &Context, map: &mut TileMap, results: &[Tile], changes: &[Affected]) {
    dispatch!(context.kernel.level(), simd => {
        let (tiles, awake) = map.swept_mut();
        store(tiles, 0, awake, results);
        map.wake_only(simd, changes);
    });
}

/// The same shares as were computed, so that a tile tends to stay in one core's cache.
fn store_shares(context: &Context, map: &mut TileMap, results: &[Tile], share: usize) {
    let (mut tiles, awake) = map.swept_mut();
    let shares = awake.chunks(share).zip(results.chunks(share)).rev();
    let mut parts: Vec<_> = shares
        .filter_map(|(ids, results)| Some((tiles.split_off_mut(ids[0] as usize..)?, ids, results)))
        .collect();
    parts.reverse();
    context.for_each(&mut parts, |(tiles, ids, results)| store(tiles, ids[0], ids, results));
}

#[inline(always)]
fn store(tiles: &mut [Tile], first: TileId, ids: &[TileId], results: &[Tile]) {
    for (id, result) in ids.iter().zip(results) {
        tiles[(id - first) as usize] = *result;
    }
}

struct Sweep<'a> {
    tiles: &'a [Tile],
    neighbours: &'a [Neighbours],
    awake: &'a [TileId],
    results: &'a mut [Tile],
    changes: &'a mut [Affected],
    generations: usize,
    odd: bool,
}

impl Job for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        self.run_and_look(simd, logic, |_, _, _| {});
    }
}

struct CountingSweep<'a>(Sweep<'a>, &'a mut [Counts]);

impl Job for CountingSweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let Self(sweep, counts) = self;
        sweep.run_and_look(
            simd,
            logic,
            #[inline(always)]
            |place, done, square| {
                let mut tile = Tile::DEAD;
                tile.set(square);
                counts[place][done] = tile.population();
            },
        );
    }
}

impl Sweep<'_> {
    /// `look` gets each tile's place among the awake ones, the steps done, and its own cells.
    #[inline(always)]
    fn run_and_look<S: Simd>(
        self,
        simd: S,
        logic: &impl Logic,
        mut look: impl FnMut(usize, usize, Square<S>),
    ) {
        let Self { tiles, neighbours, awake, results, changes, generations, odd } = self;
        let mut interior = [0; 8];
        interior[TOP..=BOTTOM].fill(INTERIOR);
        let interior = u32x8::load_array(simd, interior);
        let interior = interior.combine(interior);
        square::advance_each(
            (simd, logic),
            (generations, odd),
            awake.len(),
            #[inline(always)]
            |place| {
                if tiles.len() > CACHED_TILES {
                    fetch_ahead(tiles, neighbours, &awake[place..]);
                }
                let id = awake[place] as usize;
                gather(simd, tiles, &tiles[id], &neighbours[id])
            },
            #[inline(always)]
            |place, done, [even, odd]| look(place, done, [even & interior, odd & interior]),
            #[inline(always)]
            |place, [even, odd]| {
                let next = [even & interior, odd & interior];
                let before = tiles[awake[place] as usize].square(simd);
                results[place].set(next);
                changes[place] = Affected::of([next[0] ^ before[0], next[1] ^ before[1]]);
            },
        );
    }
}

/// Asks for the neighbours of a tile that is soon due, and for the list of a later one's.
#[inline(always)]
fn fetch_ahead(tiles: &[Tile], neighbours: &[Neighbours], due: &[TileId]) {
    if let &[_, _, soon, _, later, ..] = due {
        prefetch(neighbours.as_ptr().wrapping_add(later as usize));
        for id in neighbours[soon as usize] {
            let lines = tiles.as_ptr().wrapping_add(id as usize).cast::<[u8; 64]>();
            prefetch(lines);
            prefetch(lines.wrapping_add(1));
        }
    }
}

/// The tile with four cells of its neighbours on every side.
#[inline(always)]
fn gather<S: Simd>(simd: S, tiles: &[Tile], tile: &Tile, neighbours: &Neighbours) -> Square<S> {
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
fn gather_half<S: Simd>(simd: S, columns: Columns, half: usize) -> u32x16<S> {
    let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    let lanes = lanes.combine(lanes);
    let above = side_by_side(simd, columns, 0, half).shift_elements_left::<BOTTOM>(0);
    let below = side_by_side(simd, columns, 2, half).shift_elements_right::<{ 7 - TOP }>(0);
    let own = side_by_side(simd, columns, 1, half);
    lanes.simd_eq(0).select(above, lanes.simd_eq(7).select(below, own))
}

/// One half of a tile, with the columns that the tiles beside it add.
#[inline(always)]
fn side_by_side<S: Simd>(
    simd: S,
    [west, middle, east]: Columns,
    row: usize,
    half: usize,
) -> u32x16<S> {
    west[row].square(simd)[half] >> 24
        | middle[row].square(simd)[half]
        | east[row].square(simd)[half] << 24
}

#[inline(always)]
fn gather_quarter<S: Simd>(simd: S, [west, middle, east]: Columns, index: usize) -> u32x8<S> {
    stacked(simd, west, index) >> 24
        | stacked(simd, middle, index)
        | stacked(simd, east, index) << 24
}

/// One quarter of a tile, with the rows that the tiles above and below it add.
#[inline(always)]
fn stacked<S: Simd>(simd: S, [above, tile, below]: [&Tile; 3], index: usize) -> u32x8<S> {
    let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    let (above, below) =
        (u32x8::splat(simd, above.0[index][BOTTOM]), u32x8::splat(simd, below.0[index][TOP]));
    let own = u32x8::load_array_ref(simd, &tile.0[index]);
    lanes.simd_eq(0).select(above, lanes.simd_eq(7).select(below, own))
}

//! The next state of each awake tile. All are computed before any is stored, so threads can
//! share the tiles.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8, u32x16};

use super::STRIDE;
use super::map::{Change, Neighbours, TileMap, Viewers};
use super::tile::{Affected, BOTTOM, INTERIOR, TOP, Tile, TileId};
use crate::context::Context;
use crate::kernel::square::{self, Square};
use crate::kernel::{Job, Logic, is_one_instruction};
use crate::prefetch::prefetch;

/// More tiles than this do not stay in a core's own cache.
const CACHED_TILES: usize = 2048;

/// A tile's population in each generation of a sweep, from the one that it starts with.
pub type Counts = [u32; STRIDE];

/// Room for results is made for this many tiles at a time.
const TILES_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Sweeper {
    /// For each thread's share of the awake tiles.
    shares: Vec<Results>,
    counts: Vec<Counts>,
}

/// The tiles that a sweep has changed, in rising order. What lies past `count` means nothing.
#[derive(Default)]
struct Results {
    tiles: Vec<Tile>,
    changes: Vec<Change>,
    count: usize,
    viewers: Viewers,
}

impl Sweeper {
    /// Advances the awake tiles, and leaves awake those that see a change.
    pub fn sweep(&mut self, context: &Context, map: &mut TileMap, generations: usize, odd: bool) {
        let compute = |map: &TileMap, awake: &[TileId], results: &mut Results| {
            let (tiles, neighbours) = (map.tiles(), map.neighbours());
            results.begin(awake.len());
            for awake in awake.chunks(TILES_AT_ONCE) {
                results.make_room(awake.len());
                context.kernel.run(Sweep { tiles, neighbours, awake, results, generations, odd });
            }
        };
        let awake = map.awake().len();
        if context.threads == 1 || awake < 2 * context.thresholds.min_tile_share {
            let results = &mut self.first_shares(1)[0];
            compute(map, map.awake(), results);
            return results.store_and_wake(context, map);
        }
        let count = context.threads.min(awake / context.thresholds.min_tile_share);
        map.begin_waking();
        let awake = map.awake().chunks(awake.div_ceil(count));
        let shares = self.first_shares(awake.len());
        let mut parts: Vec<_> = awake.zip(&mut *shares).collect();
        context.for_each(&mut parts, |(awake, results)| {
            compute(map, awake, results);
            let Results { changes, count, viewers, .. } = results;
            dispatch!(context.kernel.level(), _ => map.find_viewers(&changes[..*count], viewers));
        });
        store_shares(context, map.tiles_mut(), shares);
        let viewers = shares.iter_mut().map(|results| &mut results.viewers);
        dispatch!(context.kernel.level(), simd => map.wake_viewers(simd, viewers));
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
        self.first_shares(1);
        let Self { shares, counts } = self;
        let results = &mut shares[0];
        results.begin(awake.len());
        results.make_room(awake.len());
        counts.resize(awake.len(), Counts::default());
        let sweep = Sweep { tiles, neighbours, awake, results, generations: STRIDE, odd };
        context.kernel.run(CountingSweep(sweep, counts));
        awake.iter().zip(counts).for_each(|(&id, counts)| record(id, *counts));
        results.store_and_wake(context, map);
    }

    fn first_shares(&mut self, count: usize) -> &mut [Results] {
        if self.shares.len() < count {
            self.shares.resize_with(count, Results::default);
        }
        &mut self.shares[..count]
    }
}

impl Results {
    /// Room that is never used takes no memory, and growing would hold two copies for a while.
    #[inline]
    fn begin(&mut self, most: usize) {
        self.count = 0;
        if self.tiles.capacity() <= most {
            (self.tiles, self.changes) = Default::default();
            self.tiles.reserve(2 * most + 1);
        }
    }

    /// The last tile of a sweep may come twice.
    #[inline]
    fn make_room(&mut self, more: usize) {
        let length = self.count + more + 1;
        if self.tiles.len() < length {
            self.tiles.resize(length, Tile::DEAD);
            self.changes.resize(length, Change::default());
        }
    }

    #[inline(always)]
    fn changes(&self) -> &[Change] {
        &self.changes[..self.count]
    }

    /// `tiles` starts at the tile `first`.
    #[inline(always)]
    fn store(&self, tiles: &mut [Tile], first: TileId) {
        for ((id, _), tile) in self.changes().iter().zip(&self.tiles) {
            tiles[(id - first) as usize] = *tile;
        }
    }

    fn store_and_wake(&self, context: &Context, map: &mut TileMap) {
        dispatch!(context.kernel.level(), simd => {
            self.store(map.tiles_mut(), 0);
            map.wake_only(simd, self.changes());
        });
    }
}

/// The same shares as were computed, so that a tile tends to stay in one core's cache.
fn store_shares(context: &Context, mut tiles: &mut [Tile], shares: &[Results]) {
    let parts = shares.iter().rev().filter_map(|results| {
        let &(first, _) = results.changes().first()?;
        Some((results, tiles.split_off_mut(first as usize..)?, first))
    });
    let mut parts: Vec<_> = parts.collect();
    parts.reverse();
    context.for_each(&mut parts, |(results, tiles, first)| results.store(tiles, *first));
}

struct Sweep<'a> {
    tiles: &'a [Tile],
    neighbours: &'a [Neighbours],
    awake: &'a [TileId],
    results: &'a mut Results,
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
        let Self { tiles, neighbours, awake, results, generations, odd } = self;
        let (next_tiles, changes) = (&mut results.tiles[..], &mut results.changes[..]);
        let mut count = results.count;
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
                let affected = Affected::of([next[0] ^ before[0], next[1] ^ before[1]]);
                // Nobody can foresee which tiles change, so it does not branch.
                next_tiles[count].set(next);
                changes[count] = (awake[place], affected);
                count += usize::from(affected.itself);
            },
        );
        results.count = count;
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

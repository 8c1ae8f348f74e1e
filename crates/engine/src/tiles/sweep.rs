//! The next state of each awake tile. All are computed before any is stored, so threads can
//! share the tiles.

use fearless_simd::prelude::*;
use life_domain::Phase;

use super::STRIDE;
use super::gather::{gather, interior};
use super::map::{Neighbours, TileMap, Viewers};
use super::results::Results;
use super::states::Batch;
use super::tile::{Affected, Generations, Tile, TileId};
use crate::context::Context;
use crate::kernel::Kernel;
use crate::kernel::square::{self, Square};
use crate::prefetch::prefetch;
use crate::vectors::vectorized;

/// More tiles than this do not stay in a core's own cache.
const CACHED_TILES: usize = 2048;

/// Room for results is made for this many tiles at a time.
const TILES_AT_ONCE: usize = 256;

/// The generations of this many tiles stay in the first-level cache.
const SEEN_AT_ONCE: usize = 16;

#[derive(Default)]
pub struct Sweeper {
    shares: Vec<Share>,
    seen: Vec<Generations>,
}

/// One thread's part in a sweep.
#[derive(Default)]
struct Share {
    results: Results,
    viewers: Viewers,
    batch: Batch,
}

impl Share {
    /// Computes some more tiles. `seen` is empty, or gets the generations of each.
    #[inline(always)]
    fn add(
        &mut self,
        kernel: &Kernel,
        (map, awake): (&TileMap, &[TileId]),
        (generations, phase): (usize, Phase),
        seen: &mut [Generations],
    ) {
        let Self { results, batch, .. } = self;
        results.make_room(awake.len());
        if let Some(family) = kernel.family() {
            return batch.sweep(
                (kernel, family),
                (map, awake),
                (generations, phase),
                (results, seen),
            );
        }
        let (tiles, neighbours) = (map.tiles(), map.neighbours());
        let sweep = Sweep { tiles, neighbours, awake, results, generations, phase };
        if seen.is_empty() { sweep.run(kernel) } else { sweep.run_in_view(kernel, seen) }
    }
}

impl Sweeper {
    /// Advances the awake tiles, and leaves awake those that see a change.
    pub fn sweep(
        &mut self,
        context: &Context,
        map: &mut TileMap,
        generations: usize,
        phase: Phase,
    ) {
        let kernel = &*context.kernel;
        let compute = |map: &TileMap, awake: &[TileId], share: &mut Share| {
            share.results.begin(map, awake.len());
            for awake in awake.chunks(TILES_AT_ONCE) {
                share.add(kernel, (map, awake), (generations, phase), &mut []);
            }
        };
        let awake = map.awake().len();
        if context.threads == 1 || awake < 2 * context.thresholds.min_tile_share {
            let share = &mut self.first_shares(1)[0];
            compute(map, map.awake(), share);
            return store_and_wake(context, map, &share.results);
        }
        let count = context.threads.min(awake / context.thresholds.min_tile_share);
        map.begin_waking();
        let awake = map.awake().chunks(awake.div_ceil(count));
        let shares = self.first_shares(awake.len());
        let mut parts: Vec<_> = awake.zip(&mut *shares).collect();
        context.for_each(&mut parts, |(awake, share)| {
            compute(map, awake, share);
            vectorized!(kernel.level(), _ => map.find_viewers(share.results.changes(), &mut share.viewers));
        });
        for (plane, tiles) in map.planes_mut().enumerate() {
            store_shares(context, plane, tiles, shares);
        }
        let viewers = shares.iter_mut().map(|share| &mut share.viewers);
        vectorized!(kernel.level(), simd => map.wake_viewers(simd, viewers));
    }

    /// Whole sweeps of a few tiles of two states, in one piece of vector code.
    pub fn sweep_few(&mut self, kernel: &Kernel, map: &mut TileMap, sweeps: usize, phase: Phase) {
        let results = &mut self.first_shares(1)[0].results;
        vectorized!(kernel.level(), simd => for _ in 0..sweeps {
            let (tiles, neighbours, awake) = (map.tiles(), map.neighbours(), map.awake());
            if awake.is_empty() {
                break;
            }
            results.begin(map, awake.len());
            results.make_room(awake.len());
            Sweep { tiles, neighbours, awake, results, generations: STRIDE, phase }
                .run_and_look(simd, kernel, |_, _, _| {});
            map.store_and_wake_only(simd, results.changes(), &results.planes[0]);
        });
    }

    /// A sweep on one thread, which shows `see` what each awake tile goes through.
    #[inline(always)]
    pub fn sweep_in_view(
        &mut self,
        context: &Context,
        map: &mut TileMap,
        (generations, phase): (usize, Phase),
        mut see: impl FnMut(TileId, &Generations),
    ) {
        self.first_shares(1);
        let (share, seen) = (&mut self.shares[0], &mut self.seen);
        share.results.begin(map, map.awake().len());
        seen.resize(SEEN_AT_ONCE, Generations::default());
        for awake in map.awake().chunks(SEEN_AT_ONCE) {
            share.add(&context.kernel, (map, awake), (generations, phase), seen);
            vectorized!(context.kernel.level(), _ => for (&id, seen) in awake.iter().zip(&*seen) {
                see(id, seen);
            });
        }
        store_and_wake(context, map, &share.results);
    }

    fn first_shares(&mut self, count: usize) -> &mut [Share] {
        if self.shares.len() < count {
            self.shares.resize_with(count, Share::default);
        }
        &mut self.shares[..count]
    }
}

fn store_and_wake(context: &Context, map: &mut TileMap, results: &Results) {
    vectorized!(context.kernel.level(), simd => {
        for (plane, tiles) in map.planes_mut().enumerate() {
            results.store(plane, tiles, 0);
        }
        map.wake_only(simd, results.changes());
    });
}

/// The same shares as were computed, so that a tile tends to stay in one core's cache.
fn store_shares(context: &Context, plane: usize, mut tiles: &mut [Tile], shares: &[Share]) {
    let parts = shares.iter().rev().filter_map(|Share { results, .. }| {
        let &(first, _) = results.changes().first()?;
        Some((results, tiles.split_off_mut(first as usize..)?, first))
    });
    let mut parts: Vec<_> = parts.collect();
    parts.reverse();
    context.for_each(&mut parts, |(results, tiles, first)| results.store(plane, tiles, *first));
}

struct Sweep<'a> {
    tiles: &'a [Tile],
    neighbours: &'a [Neighbours],
    awake: &'a [TileId],
    results: &'a mut Results,
    generations: usize,
    phase: Phase,
}

impl Sweep<'_> {
    fn run(self, kernel: &Kernel) {
        vectorized!(kernel.level(), simd => self.run_and_look(simd, kernel, |_, _, _| {}));
    }

    fn run_in_view(self, kernel: &Kernel, seen: &mut [Generations]) {
        vectorized!(kernel.level(), simd => self.run_and_look(
            simd,
            kernel,
            #[inline(always)]
            |place, done, square| seen[place][done].set(square),
        ));
    }

    /// `look` gets each tile's place among the awake ones, the steps done, and its own cells.
    #[inline(always)]
    fn run_and_look<S: Simd>(
        self,
        simd: S,
        kernel: &Kernel,
        mut look: impl FnMut(usize, usize, Square<S>),
    ) {
        let Self { tiles, neighbours, awake, results, generations, phase } = self;
        let (next_tiles, changes) = (&mut results.planes[0][..], &mut results.changes[..]);
        let mut count = results.count;
        let interior = interior(simd);
        square::advance_each(
            (simd, kernel),
            (generations, phase),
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

//! A sweep in a rule that has several planes: a batch of squares goes through memory, plane by plane.

use fearless_simd::prelude::*;
use life_domain::Phase;

use super::gather::{gather, interior};
use super::map::TileMap;
use super::results::Results;
use super::tile::{Affected, Generations, Tile, TileId};
use crate::kernel::Kernel;
use crate::kernel::family::{Family, Part};
use crate::kernel::square;
use crate::vectors::{Group, vectorized};

/// So many squares, with all their planes, stay in the first-level cache.
const SQUARES: usize = 16;

/// The squares of a batch. They are kept for their memory.
#[derive(Default)]
pub struct Batch {
    planes: Vec<Vec<Group>>,
    alive: Vec<Group>,
    lives: Vec<Group>,
    near_a_wall: Vec<Group>,
}

impl Batch {
    /// `seen` is empty, or gets the cells that are not dead in each generation of each awake tile.
    pub fn sweep(
        &mut self,
        (kernel, family): (&Kernel, Family),
        (map, awake): (&TileMap, &[TileId]),
        (generations, phase): (usize, Phase),
        (results, seen): (&mut Results, &mut [Generations]),
    ) {
        self.planes.resize(family.planes(), Vec::new());
        let mut seen = seen.chunks_mut(SQUARES);
        for awake in awake.chunks(SQUARES) {
            let mut seen = seen.next().map(|seen| &mut seen[..awake.len()]);
            let groups = 4 * awake.len().div_ceil(2);
            for plane in self.planes.iter_mut().chain([&mut self.alive, &mut self.lives]) {
                plane.resize(groups, Group::default());
            }
            vectorized!(kernel.level(), simd => self.gather(simd, map, awake));
            self.near_a_wall.clear();
            if let Some(beside) = kernel.beside_walls().filter(|_| map.has_walls) {
                Family::find_walls(&self.planes, &mut self.alive);
                self.near_a_wall.resize(groups, Group::default());
                beside.step_squares(&self.alive, &mut self.near_a_wall, phase);
            }
            family.find_alive(kernel.level(), &self.planes, &mut self.alive);
            for done in 0..generations {
                if let Some(seen) = &mut seen {
                    vectorized!(kernel.level(), simd => self.show(simd, done, seen));
                }
                kernel.step_squares(&self.alive, &mut self.lives, phase.after(done));
                let Self { planes, near_a_wall, lives, alive } = self;
                let part =
                    Part { planes, near_a_wall, start: 0, stride: groups, inside: 0..groups };
                family.finish(kernel.level(), part, lives);
                std::mem::swap(alive, lives);
            }
            vectorized!(kernel.level(), simd => self.keep_changes(simd, map, awake, results));
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, map: &TileMap, awake: &[TileId]) {
        for (tiles, squares) in map.planes().zip(&mut self.planes) {
            for (pair, ids) in awake.chunks(2).enumerate() {
                let (first, second) = (ids[0] as usize, ids[ids.len() - 1] as usize);
                let one = gather(simd, tiles, &tiles[first], &map.neighbours()[first]);
                let other = gather(simd, tiles, &tiles[second], &map.neighbours()[second]);
                square::put([one, other], squares, pair);
            }
        }
    }

    #[inline(always)]
    fn show<S: Simd>(&self, simd: S, done: usize, seen: &mut [Generations]) {
        let interior = interior(simd);
        for (place, seen) in seen.iter_mut().enumerate() {
            let [even, odd] = square::get(simd, &self.planes[0], place / 2)[place % 2];
            seen[done].set([even & interior, odd & interior]);
        }
    }

    #[inline(always)]
    fn keep_changes<S: Simd>(
        &self,
        simd: S,
        map: &TileMap,
        awake: &[TileId],
        results: &mut Results,
    ) {
        let interior = interior(simd);
        for (place, &id) in awake.iter().enumerate() {
            let mut changes = Tile::DEAD.square(simd);
            for ((tiles, squares), kept) in map.planes().zip(&self.planes).zip(&mut results.planes)
            {
                let [even, odd] = square::get(simd, squares, place / 2)[place % 2];
                let (next, before) =
                    ([even & interior, odd & interior], tiles[id as usize].square(simd));
                changes = [changes[0] | next[0] ^ before[0], changes[1] | next[1] ^ before[1]];
                kept[results.count].set(next);
            }
            let affected = Affected::of(changes);
            results.changes[results.count] = (id, affected);
            results.count += usize::from(affected.itself);
        }
    }
}

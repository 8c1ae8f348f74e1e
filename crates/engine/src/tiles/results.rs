//! The tiles that a sweep has changed, while they wait to be stored.

use super::map::{Change, TileMap};
use super::tile::{Tile, TileId};

/// In rising order. What lies past `count` means nothing.
#[derive(Default)]
pub struct Results {
    pub planes: Vec<Vec<Tile>>,
    pub changes: Vec<Change>,
    pub count: usize,
}

impl Results {
    /// Room that is never used takes no memory, and growing would hold two copies for a while.
    #[inline]
    pub fn begin(&mut self, map: &TileMap, most: usize) {
        self.count = 0;
        if self.planes.first().is_none_or(|tiles| tiles.capacity() <= most) {
            *self = Self::default();
            self.planes.extend(map.planes().map(|_| Vec::with_capacity(2 * most + 1)));
        }
    }

    /// The last tile of a sweep may come twice.
    #[inline]
    pub fn make_room(&mut self, more: usize) {
        let length = self.count + more + 1;
        if self.changes.len() < length {
            self.planes.iter_mut().for_each(|tiles| tiles.resize(length, Tile::DEAD));
            self.changes.resize(length, Change::default());
        }
    }

    #[inline(always)]
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.count]
    }

    /// `tiles` is one plane, from the tile `first` on.
    #[inline(always)]
    pub fn store(&self, plane: usize, tiles: &mut [Tile], first: TileId) {
        for ((id, _), tile) in self.changes().iter().zip(&self.planes[plane]) {
            tiles[(id - first) as usize] = *tile;
        }
    }
}

//! Each tile's column and row, and the way back from those to the tile.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use life_domain::Coordinates;
use rustc_hash::FxBuildHasher;

use super::tile::TileId;

pub struct Places {
    /// By tile. That of the absent one means nothing.
    places: Vec<Coordinates>,
    /// It holds only numbers, which takes a fifth of the memory that a map would.
    index: HashTable<TileId>,
}

impl Places {
    pub fn new() -> Self {
        Self { places: vec![Coordinates::default()], index: HashTable::new() }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.places.clone_from(&other.places);
        self.index.clone_from(&other.index);
    }

    #[inline(always)]
    pub fn all(&self) -> &[Coordinates] {
        &self.places
    }

    pub fn find(&self, place: Coordinates) -> Option<TileId> {
        self.index.find(hash(place), |&id| self.places[id as usize] == place).copied()
    }

    /// Gives the next number to a place that has none.
    #[expect(clippy::cast_possible_truncation, reason = "there are fewer than 2^31 tiles")]
    pub fn add(&mut self, place: Coordinates) -> TileId {
        let id = self.places.len() as TileId;
        self.places.push(place);
        self.add_to_index(id);
        id
    }

    /// The tiles that are kept close up, in the same order.
    pub fn keep_only(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut numbers = 0..;
        self.places.retain(|_| numbers.next().is_some_and(|old| old == 0 || is_kept(old)));
        self.index.clear();
        (1..).take(self.places.len() - 1).for_each(|id| self.add_to_index(id));
    }

    fn add_to_index(&mut self, id: TileId) {
        let hash_of = |&id: &TileId| hash(self.places[id as usize]);
        self.index.insert_unique(hash_of(&id), id, hash_of);
    }
}

fn hash(place: Coordinates) -> u64 {
    FxBuildHasher.hash_one(place)
}

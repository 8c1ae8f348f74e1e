//! Which tiles exist, which touch, and which are awake.

use fearless_simd::{Level, Simd, dispatch};
use life_domain::Coordinates;
use rustc_hash::FxHashMap;

use super::tile::{ABSENT, Affected, DIRECTIONS, Tile, TileId};
use super::wake_set::WakeSet;
use crate::bits::set_bits;

/// A tile's neighbour in each of the [`DIRECTIONS`].
pub type Neighbours = [TileId; 8];

/// For each set of directions, a mask that keeps those neighbours and makes the others absent.
static WANTED: [Neighbours; 256] = {
    let mut masks = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        masks[index / 8][index % 8] =
            if (index / 8) >> (index % 8) & 1 == 1 { TileId::MAX } else { 0 };
        index += 1;
    }
    masks
};

pub struct TileMap {
    tiles: Vec<Tile>,
    neighbours: Vec<Neighbours>,
    /// The directions, a bit each, in which a tile has a neighbour.
    linked: Vec<u8>,
    /// Each tile's column and row.
    places: Vec<Coordinates>,
    ids: FxHashMap<Coordinates, TileId>,
    /// In rising order.
    awake: Vec<TileId>,
    wake_set: WakeSet,
    /// How many tiles were left when empty ones were last dropped.
    kept: usize,
}

impl TileMap {
    pub fn new(tiles_per_waker: usize) -> Self {
        Self {
            tiles: vec![Tile::default()],
            neighbours: vec![[ABSENT; 8]],
            linked: vec![0],
            places: vec![Coordinates::default()],
            ids: FxHashMap::default(),
            awake: Vec::new(),
            wake_set: WakeSet::new(tiles_per_waker),
            kept: 0,
        }
    }

    pub fn clear(&mut self) {
        self.truncate(1);
        self.awake.clear();
        self.kept = 0;
    }

    /// Growing would copy the tiles, and hold both copies for a while. Room that is never used
    /// takes no memory.
    pub fn reserve(&mut self, tiles: usize) {
        let _ = self.tiles.try_reserve(tiles).and(self.neighbours.try_reserve(tiles));
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.tiles.clone_from(&other.tiles);
        self.neighbours.clone_from(&other.neighbours);
        self.linked.clone_from(&other.linked);
        self.places.clone_from(&other.places);
        self.ids.clone_from(&other.ids);
        self.awake.clone_from(&other.awake);
        self.wake_set.make_room(other.tiles.len());
        self.kept = other.kept;
    }

    pub fn len(&self) -> usize {
        self.tiles.len() - 1
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn neighbours(&self) -> &[Neighbours] {
        &self.neighbours
    }

    pub fn awake(&self) -> &[TileId] {
        &self.awake
    }

    /// Every tile, for writing the results of a sweep, and those that it was of.
    pub fn swept_mut(&mut self) -> (&mut [Tile], &[TileId]) {
        (&mut self.tiles, &self.awake)
    }

    #[inline(always)]
    pub fn place(&self, id: TileId) -> Coordinates {
        self.places[id as usize]
    }

    pub fn awake_places(&self) -> impl Iterator<Item = Coordinates> {
        self.awake.iter().map(|&id| self.place(id))
    }

    /// Every tile, with its column and row.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Coordinates, &Tile)> {
        self.places[1..].iter().copied().zip(&self.tiles[1..])
    }

    /// The tile at a column and row, which is made if need be.
    pub fn tile_mut(&mut self, place: Coordinates) -> &mut Tile {
        let id = self.ids.get(&place).copied().unwrap_or_else(|| self.create(place));
        &mut self.tiles[id as usize]
    }

    /// Wakes tiles that have been changed by hand, and all that might see them.
    pub fn wake_around(&mut self, places: impl Iterator<Item = Coordinates>) {
        self.wake_more(self.awake.len(), |map| {
            for place in places {
                if let Some(&id) = map.ids.get(&place) {
                    map.wake(id, Affected::ALL);
                }
            }
        });
    }

    /// Wakes every tile that has a live cell or sees one.
    pub fn wake_all(&mut self) {
        self.wake_more(self.len(), |map| {
            for id in (1..).take(map.len()) {
                let tile = &map.tiles[id as usize];
                map.wake(id, dispatch!(Level::baseline(), simd => Affected::of(tile.square(simd))));
            }
        });
    }

    /// Leaves awake only the tiles that see a change. `changes` has an item for each awake tile.
    #[inline(always)]
    pub fn wake_only(&mut self, simd: impl Simd, changes: &[Affected]) {
        self.wake_set.open(self.awake.len(), self.len());
        for (index, &affected) in changes.iter().enumerate() {
            self.wake(self.awake[index], affected);
        }
        self.wake_set.close(simd, &mut self.awake);
    }

    /// Whether spaceships may have left enough empty tiles behind to be worth clearing up.
    pub fn is_untidy(&self) -> bool {
        self.len() > 2 * self.kept + 256
    }

    pub fn drop_empty(&mut self) {
        let mut new_ids = vec![ABSENT; self.tiles.len()];
        let (mut awake, mut next) = (self.awake.iter().peekable(), ABSENT + 1);
        for (old, new_id) in new_ids.iter_mut().enumerate() {
            if awake.next_if(|&&id| id as usize == old).is_some() || self.tiles[old].is_live() {
                let new = next as usize;
                (self.tiles[new], self.neighbours[new], self.places[new]) =
                    (self.tiles[old], self.neighbours[old], self.places[old]);
                *new_id = next;
                next += 1;
            }
        }
        self.truncate(next as usize);
        self.ids.extend(self.places.iter().copied().zip(0..).skip(1));
        for (neighbours, linked) in self.neighbours.iter_mut().zip(&mut self.linked) {
            *neighbours = neighbours.map(|id| new_ids[id as usize]);
            *linked = neighbours.iter().rev().fold(0, |all, &id| all << 1 | u8::from(id != ABSENT));
        }
        self.awake.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        self.kept = self.len();
    }

    fn truncate(&mut self, length: usize) {
        self.tiles.truncate(length);
        self.neighbours.truncate(length);
        self.linked.truncate(length);
        self.places.truncate(length);
        self.wake_set.make_room(length);
        self.ids.clear();
    }

    fn wake_more(&mut self, wakers: usize, wake: impl FnOnce(&mut Self)) {
        self.wake_set.open(wakers, self.len());
        for &id in &self.awake {
            self.wake_set.add([id]);
        }
        wake(self);
        dispatch!(Level::baseline(), simd => self.wake_set.close(simd, &mut self.awake));
    }

    #[inline(always)]
    fn wake(&mut self, id: TileId, affected: Affected) {
        let missing = affected.neighbours & !self.linked[id as usize];
        if missing != 0 {
            self.create_around(id, missing);
        }
        let (neighbours, wanted) =
            (&self.neighbours[id as usize], &WANTED[usize::from(affected.neighbours)]);
        self.wake_set.add::<9>(std::array::from_fn(|direction| match direction {
            8 => id * TileId::from(affected.itself),
            _ => neighbours[direction] & wanted[direction],
        }));
    }

    #[cold]
    fn create_around(&mut self, id: TileId, directions: u8) {
        for (dx, dy) in set_bits(directions).map(|direction| DIRECTIONS[direction]) {
            self.create(self.places[id as usize] + Coordinates::new(dx, dy));
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "there are fewer than 2^31 tiles")]
    fn create(&mut self, place: Coordinates) -> TileId {
        let id = self.tiles.len() as TileId;
        let (mut neighbours, mut linked) = ([ABSENT; 8], 0);
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            if let Some(&neighbour) = self.ids.get(&(place + Coordinates::new(dx, dy))) {
                neighbours[direction] = neighbour;
                linked |= 1 << direction;
                self.neighbours[neighbour as usize][7 - direction] = id;
                self.linked[neighbour as usize] |= 1 << (7 - direction);
            }
        }
        self.tiles.push(Tile::default());
        self.neighbours.push(neighbours);
        self.linked.push(linked);
        self.places.push(place);
        self.ids.insert(place, id);
        self.wake_set.make_room(self.tiles.len());
        id
    }
}

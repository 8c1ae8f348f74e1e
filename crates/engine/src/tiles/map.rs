//! Which tiles exist, which touch, and which are awake.

use fearless_simd::Simd;
use life_domain::Coordinates;

use super::places::Places;
use super::tile::{ABSENT, Affected, DIRECTIONS, Tile, TileId};
use super::wake_set::{FewTiles, WakeSet};
use crate::bits::set_bits;
use crate::vectors::vectorized;

/// A tile's neighbour in each of the [`DIRECTIONS`].
pub type Neighbours = [TileId; 8];

/// A tile that has changed, and the tiles that see that.
pub type Change = (TileId, Affected);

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

/// The tiles that see some changes, as one thread has found them.
#[derive(Default)]
pub struct Viewers {
    existing: WakeSet,
    /// The changes that reach a place without a tile.
    spreading: Vec<Change>,
}

pub struct TileMap {
    /// By plane, and then by tile. The first plane has every cell that is not dead.
    planes: Vec<Vec<Tile>>,
    /// Whether some cell is a wall of History.
    pub has_walls: bool,
    neighbours: Vec<Neighbours>,
    /// The directions, a bit each, in which a tile has a neighbour.
    linked: Vec<u8>,
    places: Places,
    /// In rising order.
    awake: Vec<TileId>,
    wake_set: WakeSet,
    /// How many tiles were left when empty ones were last dropped.
    kept: usize,
}

impl TileMap {
    pub fn new(planes: usize, tiles_per_waker: usize) -> Self {
        Self {
            planes: vec![vec![Tile::DEAD]; planes],
            has_walls: false,
            neighbours: vec![[ABSENT; 8]],
            linked: vec![0],
            places: Places::new(),
            awake: Vec::new(),
            wake_set: WakeSet::new(tiles_per_waker),
            kept: 0,
        }
    }

    pub fn clear(&mut self) {
        self.truncate(1);
        self.places.keep_only(|_| false);
        self.awake.clear();
        self.kept = 0;
    }

    /// Growing would copy the tiles, and hold both copies for a while. Room that is never used
    /// takes no memory.
    pub fn reserve(&mut self, tiles: usize) {
        let reserved = self.planes.iter_mut().try_for_each(|plane| plane.try_reserve(tiles));
        let _ = reserved.and(self.neighbours.try_reserve(tiles));
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.planes.clone_from(&other.planes);
        self.has_walls = other.has_walls;
        self.neighbours.clone_from(&other.neighbours);
        self.linked.clone_from(&other.linked);
        self.places.copy_from(&other.places);
        self.awake.clone_from(&other.awake);
        self.wake_set.make_room(other.linked.len());
        self.kept = other.kept;
    }

    pub fn len(&self) -> usize {
        self.linked.len() - 1
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[Tile] {
        &self.planes[0]
    }

    pub fn neighbours(&self) -> &[Neighbours] {
        &self.neighbours
    }

    pub fn awake(&self) -> &[TileId] {
        &self.awake
    }

    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    pub fn plane(&self, plane: usize) -> &[Tile] {
        &self.planes[plane]
    }

    #[inline(always)]
    pub fn planes(&self) -> impl Iterator<Item = &[Tile]> + Clone {
        self.planes.iter().map(Vec::as_slice)
    }

    #[inline(always)]
    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut [Tile]> {
        self.planes.iter_mut().map(Vec::as_mut_slice)
    }

    #[inline(always)]
    pub fn place(&self, id: TileId) -> Coordinates {
        self.places.all()[id as usize]
    }

    pub fn awake_places(&self) -> impl Iterator<Item = Coordinates> {
        self.awake.iter().map(|&id| self.place(id))
    }

    /// Every tile, with its column and row.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Coordinates, &Tile)> {
        self.places.all()[1..].iter().copied().zip(&self.tiles()[1..])
    }

    /// One plane of the tile at a column and row, which is made if need be.
    pub fn tile_mut(&mut self, plane: usize, at: Coordinates) -> &mut Tile {
        let id = self.places.find(at).unwrap_or_else(|| self.create(at));
        &mut self.planes[plane][id as usize]
    }

    /// Wakes tiles that have been changed by hand, and all that might see them.
    pub fn wake_around(&mut self, places: impl Iterator<Item = Coordinates>) {
        self.wake_more(self.awake.len(), |map| {
            for place in places {
                if let Some(id) = map.places.find(place) {
                    map.wake(id, Affected::ALL);
                }
            }
        });
    }

    /// Wakes every tile that has a live cell or sees one.
    pub fn wake_all(&mut self) {
        self.wake_more(self.len(), |map| {
            for id in (1..).take(map.len()) {
                let tile = &map.tiles()[id as usize];
                map.wake(id, vectorized!(simd => Affected::of(tile.square(simd))));
            }
        });
    }

    /// Leaves awake only the tiles that see one of the changes.
    #[inline(always)]
    pub fn wake_only(&mut self, simd: impl Simd, changes: &[Change]) {
        self.begin_waking();
        for &(id, affected) in changes {
            self.wake(id, affected);
        }
        self.wake_set.close(simd, &mut self.awake);
    }

    /// The same for two states, which also stores the changed tiles.
    #[inline(always)]
    pub fn store_and_wake_only<S: Simd>(&mut self, simd: S, changes: &[Change], next: &[Tile]) {
        let mut woken = FewTiles::new(simd);
        for (&(id, affected), tile) in changes.iter().zip(next) {
            self.planes[0][id as usize] = *tile;
            self.create_viewers(id, affected);
            if self.len() <= FewTiles::<S>::HIGHEST {
                let wanted = &WANTED[usize::from(affected.neighbours)];
                woken.add(simd, id, &self.neighbours[id as usize], wanted);
            }
        }
        if self.len() <= FewTiles::<S>::HIGHEST {
            woken.list(&mut self.awake);
        } else {
            self.wake_only(simd, changes);
        }
    }

    /// Waking on several threads starts here. Each then calls [`Self::find_viewers`], and one
    /// ends it with [`Self::wake_viewers`].
    #[inline(always)]
    pub fn begin_waking(&mut self) {
        self.wake_set.open(self.awake.len(), self.len());
    }

    #[inline(always)]
    pub fn find_viewers(&self, changes: &[Change], viewers: &mut Viewers) {
        viewers.existing.open_like(&self.wake_set);
        for &(id, affected) in changes {
            if self.missing_viewers(id, affected) != 0 {
                viewers.spreading.push((id, affected));
            }
            viewers.existing.add(self.viewers(id, affected));
        }
    }

    #[inline(always)]
    pub fn wake_viewers<'a>(
        &mut self,
        simd: impl Simd,
        all: impl Iterator<Item = &'a mut Viewers>,
    ) {
        for viewers in all {
            self.wake_set.take_from(&mut viewers.existing);
            for (id, affected) in viewers.spreading.drain(..) {
                self.wake(id, affected);
            }
        }
        self.wake_set.close(simd, &mut self.awake);
    }

    /// Whether spaceships may have left enough empty tiles behind to be worth clearing up.
    pub fn is_untidy(&self) -> bool {
        self.len() > 2 * self.kept + 256
    }

    pub fn drop_empty(&mut self) {
        let mut new_ids = vec![ABSENT; self.linked.len()];
        let (mut awake, mut next) = (self.awake.iter().peekable(), ABSENT + 1);
        for (old, new_id) in new_ids.iter_mut().enumerate() {
            if awake.next_if(|&&id| id as usize == old).is_some() || self.tiles()[old].is_live() {
                let new = next as usize;
                self.planes.iter_mut().for_each(|tiles| tiles[new] = tiles[old]);
                self.neighbours[new] = self.neighbours[old];
                *new_id = next;
                next += 1;
            }
        }
        self.truncate(next as usize);
        self.places.keep_only(|old| new_ids[old] != ABSENT);
        for (neighbours, linked) in self.neighbours.iter_mut().zip(&mut self.linked) {
            *neighbours = neighbours.map(|id| new_ids[id as usize]);
            *linked = neighbours.iter().rev().fold(0, |all, &id| all << 1 | u8::from(id != ABSENT));
        }
        self.awake.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        self.kept = self.len();
    }

    /// All but the places, which close up by themselves.
    fn truncate(&mut self, length: usize) {
        self.planes.iter_mut().for_each(|tiles| tiles.truncate(length));
        self.neighbours.truncate(length);
        self.linked.truncate(length);
        self.wake_set.make_room(length);
    }

    fn wake_more(&mut self, wakers: usize, wake: impl FnOnce(&mut Self)) {
        self.wake_set.open(wakers, self.len());
        for &id in &self.awake {
            self.wake_set.add([id]);
        }
        wake(self);
        vectorized!(simd => self.wake_set.close(simd, &mut self.awake));
    }

    #[inline(always)]
    fn wake(&mut self, id: TileId, affected: Affected) {
        self.create_viewers(id, affected);
        self.wake_set.add(self.viewers(id, affected));
    }

    #[inline(always)]
    fn create_viewers(&mut self, id: TileId, affected: Affected) {
        let missing = self.missing_viewers(id, affected);
        if missing != 0 {
            self.create_around(id, missing);
        }
    }

    /// The directions in which a tile would see the change, if there were one.
    #[inline(always)]
    fn missing_viewers(&self, id: TileId, affected: Affected) -> u8 {
        affected.neighbours & !self.linked[id as usize]
    }

    #[inline(always)]
    fn viewers(&self, id: TileId, affected: Affected) -> [TileId; 9] {
        let (neighbours, wanted) =
            (&self.neighbours[id as usize], &WANTED[usize::from(affected.neighbours)]);
        std::array::from_fn(|direction| match direction {
            8 => id * TileId::from(affected.itself),
            _ => neighbours[direction] & wanted[direction],
        })
    }

    #[cold]
    fn create_around(&mut self, id: TileId, directions: u8) {
        for (dx, dy) in set_bits(directions).map(|direction| DIRECTIONS[direction]) {
            self.create(self.place(id) + Coordinates::new(dx, dy));
        }
    }

    fn create(&mut self, place: Coordinates) -> TileId {
        let id = self.places.add(place);
        let (mut neighbours, mut linked) = ([ABSENT; 8], 0);
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            if let Some(neighbour) = self.places.find(place + Coordinates::new(dx, dy)) {
                neighbours[direction] = neighbour;
                linked |= 1 << direction;
                self.neighbours[neighbour as usize][7 - direction] = id;
                self.linked[neighbour as usize] |= 1 << (7 - direction);
            }
        }
        self.planes.iter_mut().for_each(|tiles| tiles.push(Tile::DEAD));
        self.neighbours.push(neighbours);
        self.linked.push(linked);
        self.wake_set.make_room(self.linked.len());
        id
    }
}

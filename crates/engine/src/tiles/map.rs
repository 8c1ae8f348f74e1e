//! Which tiles exist, which touch, and which are awake.

use life_domain::Coordinates;
use rustc_hash::FxHashMap;

use super::STRIDE;
use super::sweep::Update;

/// The cells along a tile's side.
pub const SIDE: usize = 24;

/// The bits of a row that are the tile's own cells. The rest are left for the neighbours'.
pub const INTERIOR: u32 = ((1 << SIDE) - 1) << STRIDE;

/// Tile 0 stands for every tile that does not exist, and is always empty.
pub type TileId = u32;

/// The neighbours in reading order, so that the opposite of direction d is 7 − d.
const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Tile {
    pub rows: [u32; SIDE],
    pub neighbours: [TileId; 8],
}

/// The directions, a bit each, whose neighbours see some of the given cells: those of the top
/// rows, of all rows and of the bottom rows, each laid over one another.
#[inline(always)]
pub fn facing(top: u32, all: u32, bottom: u32) -> u8 {
    const WEST: u32 = ((1 << STRIDE) - 1) << STRIDE;
    const EAST: u32 = ((1 << STRIDE) - 1) << SIDE;
    let seen =
        [top & WEST, top, top & EAST, all & WEST, all & EAST, bottom & WEST, bottom, bottom & EAST];
    seen.iter().rev().fold(0, |directions, &cells| directions << 1 | u8::from(cells != 0))
}

#[derive(Clone, Copy, Default)]
struct Flags {
    awake: bool,
    /// The directions in which a neighbour exists.
    linked: u8,
}

/// For each set of directions, a mask that keeps those neighbours and makes the others tile 0.
static WANTED: [[TileId; 8]; 256] = {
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
    flags: Vec<Flags>,
    /// Each tile's column and row.
    places: Vec<Coordinates>,
    ids: FxHashMap<Coordinates, TileId>,
    /// The first `awake_count` of these are in use.
    awake: Vec<TileId>,
    awake_count: usize,
    swept: Vec<TileId>,
    /// How many tiles were left when empty ones were last dropped.
    kept: usize,
}

impl Default for TileMap {
    fn default() -> Self {
        Self {
            tiles: vec![Tile::default()],
            // Tile 0 passes for awake, so that it is never woken.
            flags: vec![Flags { awake: true, linked: 0 }],
            places: vec![Coordinates::default()],
            ids: FxHashMap::default(),
            awake: Vec::new(),
            awake_count: 0,
            swept: Vec::new(),
            kept: 0,
        }
    }
}

impl TileMap {
    pub fn clear(&mut self) {
        self.truncate(1);
        (self.awake_count, self.kept) = (0, 0);
    }

    pub fn len(&self) -> usize {
        self.tiles.len() - 1
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn awake(&self) -> &[TileId] {
        &self.awake[..self.awake_count]
    }

    pub fn awake_places(&self) -> impl Iterator<Item = Coordinates> {
        self.awake().iter().map(|&id| self.places[id as usize])
    }

    /// Every tile's rows, with its column and row.
    pub fn iter(&self) -> impl Iterator<Item = (Coordinates, &[u32; SIDE])> {
        self.places.iter().zip(&self.tiles).skip(1).map(|(&place, tile)| (place, &tile.rows))
    }

    /// The rows of the tile at a column and row, which is made if need be.
    pub fn rows_mut(&mut self, place: Coordinates) -> &mut [u32; SIDE] {
        let id = self.ids.get(&place).copied().unwrap_or_else(|| self.create(place));
        &mut self.tiles[id as usize].rows
    }

    /// Wakes a tile that has been changed by hand, and all that might see it.
    pub fn wake_around(&mut self, place: Coordinates) {
        if let Some(&id) = self.ids.get(&place) {
            self.wake(id, u8::MAX);
        }
    }

    /// Wakes every tile that has a live cell or sees one.
    pub fn wake_all(&mut self) {
        for id in (1..).take(self.len()) {
            let rows = &self.tiles[id as usize].rows;
            let overlaid = |rows: &[u32]| rows.iter().fold(0, |all, row| all | row);
            if overlaid(rows) != 0 {
                self.wake(
                    id,
                    facing(
                        overlaid(&rows[..STRIDE]),
                        overlaid(rows),
                        overlaid(&rows[SIDE - STRIDE..]),
                    ),
                );
            }
        }
    }

    /// Stores what a sweep computed for each awake tile, and wakes those that see a change.
    pub fn commit(&mut self, updates: &[Update]) {
        let swept = std::mem::replace(&mut self.awake, std::mem::take(&mut self.swept));
        let count = std::mem::take(&mut self.awake_count);
        for &id in &swept[..count] {
            self.flags[id as usize].awake = false;
        }
        for (&id, update) in swept[..count].iter().zip(updates) {
            if update.changed {
                self.tiles[id as usize].rows = update.rows;
                self.wake(id, update.facing);
            }
        }
        self.swept = swept;
    }

    /// Keeps sweeps in memory order, and clears up behind spaceships.
    pub fn tidy(&mut self) {
        if self.len() > 2 * self.kept + 256 {
            self.drop_empty();
        }
        if self.awake_count > 512 {
            self.awake[..self.awake_count].sort_unstable();
        }
    }

    pub fn drop_empty(&mut self) {
        let mut new_ids: Vec<TileId> = vec![0; self.tiles.len()];
        let mut next: TileId = 1;
        for (old, new_id) in new_ids.iter_mut().enumerate().skip(1) {
            if self.flags[old].awake || self.tiles[old].rows != [0; SIDE] {
                let new = next as usize;
                (self.tiles[new], self.flags[new], self.places[new]) =
                    (self.tiles[old], self.flags[old], self.places[old]);
                *new_id = next;
                next += 1;
            }
        }
        self.truncate(next as usize);
        self.ids.extend(self.places.iter().copied().zip(0..).skip(1));
        for (tile, flags) in self.tiles.iter_mut().zip(&mut self.flags) {
            tile.neighbours = tile.neighbours.map(|id| new_ids[id as usize]);
            flags.linked =
                tile.neighbours.iter().rev().fold(0, |linked, &id| linked << 1 | u8::from(id != 0));
        }
        self.awake[..self.awake_count].iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        self.kept = self.len();
    }

    fn truncate(&mut self, length: usize) {
        self.tiles.truncate(length);
        self.flags.truncate(length);
        self.places.truncate(length);
        self.ids.clear();
    }

    /// Wakes a tile and its neighbours in some directions.
    #[inline(always)]
    fn wake(&mut self, id: TileId, directions: u8) {
        let missing = directions & !self.flags[id as usize].linked;
        if missing != 0 {
            self.create_around(id, missing);
        }
        let (neighbours, wanted) =
            (&self.tiles[id as usize].neighbours, &WANTED[usize::from(directions)]);
        let ids: [TileId; 8] =
            std::array::from_fn(|direction| neighbours[direction] & wanted[direction]);
        // Whether a tile is already awake cannot be predicted, so each is written and only some kept.
        if self.awake.len() < self.awake_count + 16 {
            self.awake.resize(2 * self.awake_count + 16, 0);
        }
        let (flags, fresh, mut count) =
            (&mut self.flags[..], &mut self.awake[self.awake_count..][..16], 0);
        for id in ids.into_iter().chain([id]) {
            fresh[count % 16] = id;
            count += usize::from(!std::mem::replace(&mut flags[id as usize].awake, true));
        }
        self.awake_count += count;
    }

    #[cold]
    fn create_around(&mut self, id: TileId, directions: u8) {
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            if directions >> direction & 1 == 1 {
                self.create(self.places[id as usize] + Coordinates::new(dx, dy));
            }
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "there are fewer than 2^31 tiles")]
    fn create(&mut self, place: Coordinates) -> TileId {
        let id = self.tiles.len() as TileId;
        let (mut tile, mut flags) = (Tile::default(), Flags::default());
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            if let Some(&neighbour) = self.ids.get(&(place + Coordinates::new(dx, dy))) {
                tile.neighbours[direction] = neighbour;
                flags.linked |= 1 << direction;
                self.tiles[neighbour as usize].neighbours[7 - direction] = id;
                self.flags[neighbour as usize].linked |= 1 << (7 - direction);
            }
        }
        self.tiles.push(tile);
        self.flags.push(flags);
        self.places.push(place);
        self.ids.insert(place, id);
        id
    }
}

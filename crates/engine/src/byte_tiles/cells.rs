//! Square tiles of a byte a cell, of which only those with a live cell are kept.

use life_domain::{Cell, Coordinates, Halt, Node, Pattern, Position, Rect, States};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone)]
pub struct Cells {
    side: i64,
    /// By column and row.
    tiles: FxHashMap<Coordinates, Tile>,
    dead: Vec<u8>,
    /// The population and bounds of the tiles that have not changed since they were counted.
    counted: FxHashMap<Coordinates, (u64, Option<Rect>)>,
}

#[derive(Clone)]
struct Tile {
    cells: Vec<u8>,
    /// All is dead outside this, which spares a small pattern a look at the whole tile.
    used: Rect,
}

impl Cells {
    pub fn new(side: usize) -> Self {
        let dead = vec![0; side * side];
        Self {
            side: side.cast_signed() as i64,
            tiles: FxHashMap::default(),
            dead,
            counted: FxHashMap::default(),
        }
    }

    pub fn side(&self) -> i64 {
        self.side
    }

    pub fn count(&self) -> usize {
        self.tiles.len()
    }

    pub fn tile_bytes(&self) -> usize {
        self.dead.len()
    }

    fn square(&self, place: Coordinates) -> Rect {
        Rect::square(Coordinates::new(place.x * self.side, place.y * self.side), self.side)
    }

    /// The cells of a tile, which is made if need be, for changing this part of them.
    fn tile_mut(&mut self, place: Coordinates, part: Rect) -> &mut Vec<u8> {
        let new = || Tile { cells: self.dead.clone(), used: part };
        let tile = self.tiles.entry(place).or_insert_with(new);
        tile.used = tile.used.including(part);
        &mut tile.cells
    }

    /// Gives each part of `rect` that a tile has, with its rows.
    pub fn read(&self, rect: Rect, mut give: impl FnMut(Rect, Rows)) {
        for (place, square) in rect.squares(self.side) {
            if let Some(Tile { cells, .. }) = self.tiles.get(&place) {
                give(rect.within(square), Rows::of(cells, square, rect.within(square)));
            }
        }
    }

    /// Gives the cells of `rect` that are not dead.
    pub fn list(&self, rect: Rect, mut give: impl FnMut(Coordinates, Cell)) {
        self.read(rect, |part, rows| {
            for (y, row) in (part.top..).zip(rows) {
                let cells = (part.left..).zip(row).filter(|(_, state)| **state != 0);
                cells.for_each(|(x, &state)| give(Coordinates::new(x, y), Cell(state)));
            }
        });
    }

    pub fn clear(&mut self) {
        self.tiles.clear();
        self.counted.clear();
    }

    /// For a cell that is not dead, before any has been counted.
    pub fn add(&mut self, at: Coordinates, Cell(state): Cell) {
        let place = Coordinates::new(at.x.div_euclid(self.side), at.y.div_euclid(self.side));
        let square = self.square(place);
        let (columns, rows) = Rect::square(at, 1).indices_in(square);
        self.tile_mut(place, Rect::square(at, 1))[rows.start * square.columns() + columns.start] =
            state;
    }

    /// The bounds of the cells in which `rows` differ from the same part of one tile.
    pub fn differences(&self, place: Coordinates, part: Rect, cells: &[u8]) -> Option<Rect> {
        let tile = self.tiles.get(&place).map_or(&self.dead, |tile| &tile.cells);
        let ((columns, rows), width) = (part.indices_in(self.square(place)), part.columns());
        let pair = |y: usize| {
            let start = (rows.start + y) * self.square(place).columns() + columns.start;
            (&tile[start..][..width], &cells[y * width..][..width])
        };
        let differs = |&y: &usize| pair(y).0 != pair(y).1;
        let (top, last) = ((0..rows.len()).find(differs)?, (0..rows.len()).rfind(differs)?);
        let (mut left, mut right) = (width, 0);
        for (own, other) in (top..=last).map(pair) {
            let differs = |&x: &usize| own[x] != other[x];
            if left > 0 && own[..left] != other[..left] {
                left = (0..left).find(differs).unwrap_or(left);
            }
            if right < width && own[right..] != other[right..] {
                right = (right..width).rfind(differs).map_or(right, |x| x + 1);
            }
        }
        let [left, top, right, bottom] =
            [left, top, right, last + 1].map(|it| it.cast_signed() as i64);
        Some(Rect { left, top, right, bottom }.moved(Coordinates::new(part.left, part.top)))
    }

    /// The bounds of each tile's live cells.
    pub fn live_parts(&self) -> impl Iterator<Item = Rect> {
        self.tiles.iter().filter_map(|(&it, tile)| self.differences(it, tile.used, &self.dead))
    }

    pub fn population(&self) -> usize {
        self.tiles.iter().map(|(&place, tile)| self.population_in(place, tile.used)).sum()
    }

    fn population_in(&self, place: Coordinates, part: Rect) -> usize {
        let (square, cells) = (self.square(place), &self.tiles[&place].cells);
        let (columns, rows) = part.indices_in(square);
        // Whole rows are counted in one piece, which is faster unless they are mostly unused.
        if 4 * columns.len() < square.columns() {
            Rows::of(cells, square, part).map(population).sum()
        } else {
            population(&cells[rows.start * square.columns()..rows.end * square.columns()])
        }
    }

    /// The population, and the bounds of the live cells.
    pub fn tally(&mut self) -> (u64, Option<Rect>) {
        let mut counted = std::mem::take(&mut self.counted);
        for (&place, tile) in &self.tiles {
            counted.entry(place).or_insert_with(|| {
                let live = self.differences(place, tile.used, &self.dead);
                (live.map_or(0, |live| self.population_in(place, live)) as u64, live)
            });
        }
        for (place, tile) in &mut self.tiles {
            tile.used = counted[place].1.unwrap_or(tile.used);
        }
        self.counted = counted;
        let live = self.counted.values().filter_map(|&(_, live)| live).reduce(Rect::including);
        (self.counted.values().map(|&(population, _)| population).sum(), live)
    }

    /// Replaces a part of one tile. `cells` is left with anything at all.
    pub fn replace(&mut self, place: Coordinates, part: Rect, cells: &mut Vec<u8>) {
        self.counted.remove(&place);
        let square = self.square(place);
        let is_dead = cells[..] == self.dead[..cells.len()];
        let tile = self.tile_mut(place, part);
        if part == square {
            std::mem::swap(tile, cells);
        } else {
            copy(Rows::of(cells, part, part), tile, square, part);
        }
        if is_dead && self.tiles[&place].cells == self.dead {
            self.tiles.remove(&place);
        }
    }

    pub fn load(&mut self, pattern: &Pattern, origin: &Position, most: usize) -> Result<(), Halt> {
        self.clear();
        if pattern.live_blocks()
            > (most as u64).saturating_mul((self.side.unsigned_abs() / 64 + 2).pow(2))
        {
            return Err(Halt::OutOfMemory);
        }
        for strip in pattern.strips(origin).map_err(|_| Halt::TooWide)? {
            for (corner, leaf) in strip.leaves() {
                let (block, states) = (Rect::square(corner, 64), leaf.states());
                for (place, square) in block.squares(self.side) {
                    let part = block.within(square);
                    let rows = Rows::of(states.as_flattened(), block, part);
                    if rows.clone().any(|row| *row != self.dead[..row.len()]) {
                        copy(rows, self.tile_mut(place, part), square, part);
                    }
                }
                if self.tiles.len() > most {
                    return Err(Halt::OutOfMemory);
                }
            }
        }
        Ok(())
    }

    pub fn pattern(&self) -> Pattern {
        let blocks = self.live_parts().flat_map(|part| part.squares(64));
        let places: FxHashSet<Coordinates> = blocks.map(|(place, _)| place).collect();
        let leaf = |Coordinates { x, y }| {
            let block = Rect::square(Coordinates::new(64 * x, 64 * y), 64);
            let mut states: States = [[0; 64]; 64];
            self.read(block, |part, rows| copy(rows, states.as_flattened_mut(), block, part));
            ((x, y), Node::from_states(&states))
        };
        Pattern::from_leaves(places.into_iter().map(leaf).collect())
    }
}

fn population(cells: &[u8]) -> usize {
    let live = |few: &[u8]| few.iter().fold(0u8, |live, &state| live + state.min(1));
    cells.chunks(128).map(|few| usize::from(live(few))).sum()
}

/// The rows of a part of a rectangle of cells.
#[derive(Clone)]
pub struct Rows<'a> {
    whole_rows: std::slice::ChunksExact<'a, u8>,
    columns: std::ops::Range<usize>,
}

impl<'a> Rows<'a> {
    fn of(cells: &'a [u8], whole: Rect, part: Rect) -> Self {
        let ((columns, rows), width) = (part.indices_in(whole), whole.columns());
        Self {
            whole_rows: cells[rows.start * width..rows.end * width].chunks_exact(width),
            columns,
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.whole_rows.next().map(|row| &row[self.columns.clone()])
    }
}

fn copy(from: Rows, to: &mut [u8], whole: Rect, part: Rect) {
    let (columns, rows) = part.indices_in(whole);
    for (to, from) in to.chunks_exact_mut(whole.columns()).skip(rows.start).zip(from) {
        copy_row(from, &mut to[columns.clone()]);
    }
}

/// Rows are so short that calling `memcpy` for each would take longer than stepping them.
#[inline(always)]
pub fn copy_row(from: &[u8], to: &mut [u8]) {
    match from.len() {
        8..=16 => copy_ends::<8>(from, to),
        17..=32 => copy_ends::<16>(from, to),
        33..=64 => copy_ends::<32>(from, to),
        65..=128 => copy_ends::<64>(from, to),
        _ => to.copy_from_slice(from),
    }
}

#[inline(always)]
fn copy_ends<const N: usize>(from: &[u8], to: &mut [u8]) {
    let last = from.len() - N;
    to[..N].copy_from_slice(&from[..N]);
    to[last..][..N].copy_from_slice(&from[last..]);
}

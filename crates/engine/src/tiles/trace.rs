//! All that was alive over some generations, and the clusters that it falls into.
//!
//! To find clusters, the tiles are drawn on one sheet of bits. A cluster then spreads from one of
//! its cells a whole row at a time, in a window of 32 rows and 64 columns.

use life_domain::{Cell, Coordinates};

use super::STRIDE;
use super::convert::{SPAN, add_cells, add_states};
use super::map::TileMap;
use super::tile::{SIDE, Tile, TileId};

const WINDOW_ROWS: usize = 32;

/// Dead cells around the tiles, so that a window never leaves the sheet.
const MARGIN: usize = 48;

/// A larger sheet would take longer to clear than its few cells take to list.
const MAX_SHEET_BYTES: usize = 1 << 16;

/// The columns of a window in which a cell cannot be near one outside it.
const INNER_COLUMNS: u64 = u64::MAX >> 4 << 2;

#[derive(Default)]
pub struct Trace {
    places: Vec<Coordinates>,
    /// By plane, and then by tile.
    first: Vec<Vec<Tile>>,
    ever: Vec<Tile>,
    first_sheets: Vec<Sheet>,
    ever_sheet: Sheet,
    /// Where each live row of a tile begins on the sheets.
    starts: Vec<usize>,
}

/// The cells that a cluster began with.
pub struct Cluster<'a> {
    /// The top-left corner of their bounds.
    pub corner: Coordinates,
    /// Bit 0 is the leftmost column. The rows of each [plane](life_domain::states) follow in turn.
    pub rows: &'a [u64],
    pub height: usize,
}

#[derive(Default)]
struct Sheet(Vec<u8>);

impl Sheet {
    fn clear(&mut self, bytes: usize) {
        self.0.clear();
        self.0.resize(bytes, 0);
    }

    #[inline(always)]
    fn word(&self, start: usize) -> u64 {
        self.0[start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }

    #[inline(always)]
    fn flip(&mut self, start: usize, cells: u64) {
        let word = self.word(start) ^ cells;
        self.0[start..start + 8].copy_from_slice(&word.to_le_bytes());
    }
}

impl Trace {
    pub(super) fn begin(&mut self, map: &TileMap) {
        self.places.clear();
        self.places.extend(map.iter().map(|(place, _)| place));
        self.first.resize(map.plane_count(), Vec::new());
        self.first_sheets.resize_with(map.plane_count(), Sheet::default);
        for (first, tiles) in self.first.iter_mut().zip(map.planes()) {
            tiles[1..].clone_into(first);
        }
        self.ever.clone_from(&self.first[0]);
    }

    /// The tiles must keep their numbers until the end.
    pub(super) fn make_room(&mut self, map: &TileMap) {
        self.places.extend(map.iter().skip(self.places.len()).map(|(place, _)| place));
        self.ever.resize(map.len(), Tile::DEAD);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, id: TileId, generations: &[Tile]) {
        for tile in generations {
            self.ever[id as usize - 1].add(tile);
        }
    }

    /// Adds the last generation.
    pub(super) fn end(&mut self, map: &TileMap) {
        self.make_room(map);
        self.ever.iter_mut().zip(&map.tiles()[1..]).for_each(|(ever, tile)| ever.add(tile));
    }

    /// The cells of the first generation, in no particular order.
    #[must_use]
    pub fn first_cells(&self) -> Vec<Coordinates> {
        self.list(&self.first[0])
    }

    /// The same with their states, unless the rule has only two.
    #[must_use]
    pub fn first_states(&self) -> Option<Vec<(Coordinates, Cell)>> {
        let mut cells = Vec::new();
        (self.first.len() > 1).then(|| {
            for (index, &place) in self.places[..self.first[0].len()].iter().enumerate() {
                add_states(place, self.first.iter().map(|tiles| &tiles[index]), &mut cells);
            }
            cells
        })
    }

    /// The cells that were ever alive, in no particular order.
    #[must_use]
    pub fn all_cells(&self) -> Vec<Coordinates> {
        self.list(&self.ever)
    }

    fn list(&self, tiles: &[Tile]) -> Vec<Coordinates> {
        let mut cells = Vec::with_capacity(128);
        for (&place, tile) in self.places.iter().zip(tiles) {
            add_cells(place, tile, &mut cells);
        }
        cells
    }

    /// Visits each cluster of cells that are at most two apart along both axes, though not two
    /// along both unless `corners` says so. It gives up, and says so by `None`, at a cluster that
    /// outgrows its window or if the cells are spread far.
    #[expect(clippy::cast_possible_wrap, reason = "a sheet is small")]
    pub fn clusters(&mut self, corners: bool, mut visit: impl FnMut(Cluster)) -> Option<()> {
        let (origin, stride) = self.draw()?;
        let ((first_sheet, digits), mut planes) = (self.first_sheets.split_first()?, Vec::new());
        for &start in &self.starts {
            while let cells @ 1.. = self.ever_sheet.word(start) & ((1 << SIDE) - 1) {
                let column = cells.trailing_zeros() as usize;
                let window = start + column / 8 - 3 - WINDOW_ROWS / 2 * stride;
                let mut rows = [0; WINDOW_ROWS];
                rows[WINDOW_ROWS / 2] = 1 << (24 + column % 8);
                let ever = |y| self.ever_sheet.word(window + y * stride);
                let (top, bottom) = spread(&mut rows, corners, ever)?;
                let (mut columns, mut live_rows) = (0, 0u32);
                for (y, row) in (top..).zip(&mut rows[top..=bottom]) {
                    self.ever_sheet.flip(window + y * stride, *row);
                    *row &= first_sheet.word(window + y * stride);
                    (columns, live_rows) = (columns | *row, live_rows | u32::from(*row != 0) << y);
                }
                let (left, top) = (columns.trailing_zeros(), live_rows.trailing_zeros() as usize);
                let rows = &mut rows[top..=live_rows.checked_ilog2()? as usize];
                for row in &mut *rows {
                    *row >>= left;
                }
                let (height, mut rows) = (rows.len(), &*rows);
                if !digits.is_empty() {
                    rows.clone_into(&mut planes);
                    for digit in digits {
                        let word = |y| digit.word(window + y * stride) >> left;
                        planes.extend((top..).zip(rows).map(|(y, row)| row & word(y)));
                    }
                    rows = &planes;
                }
                let (x, y) = (window % stride * 8 + left as usize, window / stride + top);
                let corner = origin + Coordinates::new(x as i64, y as i64);
                visit(Cluster { corner, rows, height });
            }
        }
        Some(())
    }

    /// Returns the sheets' top-left cell, and the bytes in one of their rows.
    fn draw(&mut self) -> Option<(Coordinates, usize)> {
        let live = || self.places.iter().zip(&self.ever).filter(|(_, tile)| tile.is_live());
        let [left, top, right, bottom] = live().fold(
            [i64::MAX, i64::MAX, i64::MIN, i64::MIN],
            |[left, top, right, bottom], (at, _)| {
                [left.min(at.x), top.min(at.y), right.max(at.x), bottom.max(at.y)]
            },
        );
        let cells = |tiles: i64| Some(usize::try_from(tiles).ok()?.checked_mul(SIDE)? + MARGIN);
        let stride = (cells(right.checked_sub(left)? + 1)? + MARGIN) / 8;
        let bytes = stride.checked_mul(cells(bottom - top + 1)? + MARGIN)?;
        if bytes > MAX_SHEET_BYTES {
            return None;
        }
        self.first_sheets.iter_mut().for_each(|sheet| sheet.clear(bytes));
        self.ever_sheet.clear(bytes);
        self.starts.clear();
        for (index, (place, tile)) in self.places.iter().zip(&self.ever).enumerate() {
            if !tile.is_live() {
                continue;
            }
            let corner = cells(place.y - top)? * stride + cells(place.x - left)? / 8;
            for (y, row) in tile.live_rows() {
                let start = corner + y * stride;
                self.ever_sheet.flip(start, u64::from(row >> STRIDE));
                self.starts.push(start);
            }
            for (sheet, tiles) in self.first_sheets.iter_mut().zip(&self.first) {
                for (y, row) in tiles.get(index).unwrap_or(&Tile::DEAD).live_rows() {
                    sheet.flip(corner + y * stride, u64::from(row >> STRIDE));
                }
            }
        }
        let margin = MARGIN.cast_signed() as i64;
        Some((Coordinates::new(left * SPAN - margin, top * SPAN - margin), stride))
    }
}

/// Grows the cell in the middle row into its cluster, and returns the first and the last row.
#[inline(always)]
fn spread(
    rows: &mut [u64; WINDOW_ROWS],
    corners: bool,
    ever: impl Fn(usize) -> u64,
) -> Option<(usize, usize)> {
    let (mut top, mut bottom) = (WINDOW_ROWS / 2, WINDOW_ROWS / 2);
    loop {
        let (mut added, mut y) = (0, top - 2);
        while y <= bottom + 2 {
            let &[far_above, above, own, below, far_below] =
                rows.get(y.checked_sub(2)?..)?.first_chunk()?;
            let (near, far) = (above | own | below, far_above | far_below);
            let wide = if corners { near | far } else { near };
            let any = near | far;
            rows[y] = (any | any << 1 | any >> 1 | wide << 2 | wide >> 2) & ever(y);
            added |= rows[y] ^ own;
            if rows[y] != 0 {
                (top, bottom) = (top.min(y), bottom.max(y));
            }
            y += 1;
        }
        if added & !INNER_COLUMNS != 0 {
            return None;
        }
        if added == 0 {
            return Some((top, bottom));
        }
    }
}

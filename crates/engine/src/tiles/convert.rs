//! Between tiles of 24x24 and a pattern's blocks of 64x64.

use life_domain::{Block, Cell, Coordinates, Halt, Node, Pattern, Position};
use rustc_hash::FxHashMap;

use super::STRIDE;
use super::map::TileMap;
use super::tile::{INTERIOR, SIDE, Tile};
use crate::bits::set_bits;
use crate::kernel::family::WALL;

/// A tile's side, for arithmetic on coordinates.
pub const SPAN: i64 = 24;

/// With some to spare for cells that spread.
const MAX_TILES_PER_BLOCK: usize = 10;

/// A place near the cells and in line with their blocks, which the tiles count from.
pub fn origin_for(pattern: &Pattern) -> Position {
    let Some(bounds) = pattern.bounds() else { return Position::default() };
    let offset = &bounds.corner - pattern.corner();
    pattern.corner() + &Position::new(offset.x >> 6 << 6, offset.y >> 6 << 6)
}

pub fn fill(
    map: &mut TileMap,
    pattern: &Pattern,
    origin: &Position,
    max_tiles: usize,
) -> Result<(), Halt> {
    // Every block needs a tile or more, and this also keeps a strip of them within memory.
    if pattern.live_blocks() > max_tiles as u64 {
        return Err(Halt::OutOfMemory);
    }
    let blocks = usize::try_from(pattern.live_blocks()).unwrap_or(0);
    map.reserve(max_tiles.min(blocks.saturating_mul(MAX_TILES_PER_BLOCK)));
    map.has_walls = pattern.highest_state().0 == WALL;
    for plane in 0..map.plane_count() {
        for strip in pattern.plane(plane).strips(origin).map_err(|_| Halt::TooWide)? {
            for (corner, block) in strip.blocks() {
                add_block(map, plane, corner, block);
                if map.len() > max_tiles {
                    return Err(Halt::OutOfMemory);
                }
            }
        }
    }
    Ok(())
}

#[expect(clippy::cast_possible_truncation, reason = "a tile's row is the low half of the word")]
pub fn add_block(map: &mut TileMap, plane: usize, corner: Coordinates, block: &Block) {
    for place in overlapping(corner, 64, SPAN) {
        let (dx, dy) = (place.x * SPAN - corner.x, place.y * SPAN - corner.y);
        let mut tile = Tile::default();
        for row in 0..SIDE {
            let word = block.get(row.wrapping_add_signed(dy as isize)).copied().unwrap_or(0);
            *tile.row_mut(row) = (shifted(word, -dx) as u32) << STRIDE & INTERIOR;
        }
        if tile.is_live() {
            map.tile_mut(plane, place).add(&tile);
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "a tile lies within a block's side of it")]
pub fn pattern(map: &TileMap) -> Pattern {
    let mut blocks: FxHashMap<(i64, i64), Vec<Block>> = FxHashMap::default();
    for (plane, tiles) in map.planes().enumerate() {
        for (id, tile) in (0..).zip(tiles).filter(|(_, tile)| tile.is_live()) {
            let corner = Coordinates::new(map.place(id).x * SPAN, map.place(id).y * SPAN);
            for Coordinates { x, y } in overlapping(corner, SPAN, 64) {
                let planes =
                    blocks.entry((x, y)).or_insert_with(|| vec![[0; 64]; map.plane_count()]);
                for (row, cells) in tile.live_rows() {
                    let row = row.wrapping_add_signed((corner.y - 64 * y) as isize);
                    if let Some(word) = planes[plane].get_mut(row) {
                        *word |= shifted(u64::from(cells >> STRIDE), corner.x - 64 * x);
                    }
                }
            }
        }
    }
    let leaf = |planes: Vec<Block>| Node::from_planes(planes.len(), |index| planes[index]);
    Pattern::from_leaves(blocks.into_iter().map(|(place, planes)| (place, leaf(planes))).collect())
}

/// The columns and rows of the squares of side `unit` that meet a square of side `side`.
fn overlapping(corner: Coordinates, side: i64, unit: i64) -> impl Iterator<Item = Coordinates> {
    let along = move |start: i64| start.div_euclid(unit)..=(start + side - 1).div_euclid(unit);
    along(corner.y).flat_map(move |y| along(corner.x).map(move |x| Coordinates::new(x, y)))
}

/// Cells moved rightwards by less than 64, or leftwards if negative.
fn shifted(cells: u64, by: i64) -> u64 {
    if by < 0 { cells >> -by } else { cells << by }
}

/// A cell's tile, its row there, and its bit in that row.
#[expect(clippy::cast_possible_truncation, reason = "a remainder is below 24")]
pub fn locate(cell: Coordinates) -> (Coordinates, usize, u32) {
    let place = Coordinates::new(cell.x.div_euclid(SPAN), cell.y.div_euclid(SPAN));
    (place, cell.y.rem_euclid(SPAN) as usize, 1 << STRIDE << cell.x.rem_euclid(SPAN))
}

#[expect(clippy::cast_possible_wrap, reason = "rows and columns are below 24")]
pub fn add_cells(place: Coordinates, tile: &Tile, cells: &mut Vec<Coordinates>) {
    for (y, row) in tile.live_rows() {
        let cell = |x| Coordinates::new(place.x * SPAN + x as i64, place.y * SPAN + y as i64);
        cells.extend(set_bits(row >> STRIDE).map(cell));
    }
}

/// The same with their states, from each plane of the tile.
#[expect(clippy::cast_possible_wrap, reason = "rows and columns are below 24")]
pub fn add_states<'a>(
    place: Coordinates,
    mut planes: impl Iterator<Item = &'a Tile> + Clone,
    cells: &mut Vec<(Coordinates, Cell)>,
) {
    for (y, row) in planes.next().into_iter().flat_map(Tile::live_rows) {
        for x in set_bits(row >> STRIDE) {
            let digits = planes.clone().map(|plane| u8::from(plane.row(y) >> STRIDE >> x & 1 == 1));
            let state =
                digits.enumerate().fold(1, |state, (place, digit)| state + (digit << place));
            let at = Coordinates::new(place.x * SPAN + x as i64, place.y * SPAN + y as i64);
            cells.push((at, Cell(state)));
        }
    }
}

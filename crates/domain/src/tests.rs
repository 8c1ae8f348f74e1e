//! The game and its boards, checked against pictures and against plain sets of cells.

mod grids;
mod patterns;
mod states;
mod views;
mod worlds;

use crate::*;

fn size(columns: u64, rows: u64) -> Size {
    Size::new(Rows(rows), Columns(columns)).unwrap()
}

/// The grid of a picture, with a space between rows.
fn grid(picture: &str) -> Grid {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let size = size(rows[0].len() as u64, rows.len() as u64);
    Pattern::drawn(picture).to_grid(&Position::default(), size).unwrap()
}

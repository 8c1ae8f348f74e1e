//! How many cells live and where, read straight from the interleaved rows.

use fearless_simd::dispatch;

use super::Dense;
use super::layout::{Group, WORDS};
use crate::rect::Rect;

/// A column of this many rows is summed in registers.
const ROWS: usize = 16;

impl Dense {
    /// The population, if it is `COUNTED`, and the bounds of the live cells.
    pub(super) fn survey<const COUNTED: bool>(&self) -> (u64, Option<Rect>) {
        let (real, stride) = (self.layout.real_cells(), self.layout.stride());
        let (mut shadow, mut counts) = (vec![Group::default(); real.len()], [0u64; WORDS]);
        dispatch!(self.context.kernel.level(), _ => {
            // From the bottom up, as a step ends at the bottom and the next starts at the top.
            for slab in self.bands.iter().rev().flat_map(|band| band.cells().rchunks(ROWS * stride)) {
                for (index, (shadow, real)) in (1..).zip(shadow.iter_mut().zip(&real)) {
                    let (mut seen, mut more) = (shadow.0, counts);
                    for row in slab.chunks_exact(stride) {
                        for word in 0..WORDS {
                            let cells = row[index].0[word] & real.0[word];
                            seen[word] |= cells;
                            more[word] += if COUNTED { cells.count_ones().into() } else { 0 };
                        }
                    }
                    (shadow.0, counts) = (seen, more);
                }
            }
        });
        let is_live = |y: &usize| {
            let words = |(group, real): (&Group, &Group)| {
                (0..WORDS).fold(0, |all, it| all | group.0[it] & real.0[it])
            };
            self.row(*y)[1..].iter().zip(&real).map(words).any(|cells| cells != 0)
        };
        let live = self.layout.live_columns(&shadow).and_then(|columns| {
            let (top, last) =
                ((0..self.size.rows()).find(is_live)?, (0..self.size.rows()).rfind(is_live)?);
            let [left, top, right, bottom] =
                [columns.start, top, columns.end, last + 1].map(|it| it.cast_signed() as i64);
            Some(Rect { left, top, right, bottom })
        });
        (counts.iter().sum(), live)
    }
}

//! How many cells live and where, read straight from the interleaved rows.

use fearless_simd::dispatch;

use super::Dense;
use super::layout::{Group, WORDS};
use crate::rect::Rect;

impl Dense {
    /// The population, if it is `COUNTED`, and the bounds of the live cells.
    pub(super) fn survey<const COUNTED: bool>(&self) -> (u64, Option<Rect>) {
        let real = self.layout.real_cells();
        let (mut shadow, mut counts) = (vec![Group::default(); real.len()], [0u64; WORDS]);
        dispatch!(self.context.kernel.level(), _ => {
            for band in &self.bands {
                for y in band.rows() {
                    for ((shadow, group), real) in shadow.iter_mut().zip(&band.row(y)[1..]).zip(&real) {
                        for (word, count) in counts.iter_mut().enumerate() {
                            let cells = group.0[word] & real.0[word];
                            shadow.0[word] |= cells;
                            *count += if COUNTED { cells.count_ones().into() } else { 0 };
                        }
                    }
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
